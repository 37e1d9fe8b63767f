bin_fitrace_SOURCES += \
	src/cli/commands/commands.h \
	src/cli/commands/diagnose.c \
	src/cli/commands/diff.c \
	src/cli/commands/export.c \
	src/cli/commands/pack.c \
	src/cli/commands/postmortem.c \
	src/cli/commands/report.c \
	src/cli/commands/stacks.c \
	src/cli/commands/summary.c \
	src/cli/commands/summary_text.c \
	src/cli/commands/summary_text.h

include src/cli/commands/run/build.mk
include src/cli/commands/runs/build.mk
include src/cli/commands/yaml/build.mk
