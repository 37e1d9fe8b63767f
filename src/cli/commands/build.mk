bin_fitrace_SOURCES += \
	src/cli/commands/diagnose.c \
	src/cli/commands/diff.c \
	src/cli/commands/export.c \
	src/cli/commands/report.c \
	src/cli/commands/run.c \
	src/cli/commands/summary.c \
	src/cli/commands/yaml.c
