bin_fitrace_SOURCES += \
	src/cli/commands/runs/clean.c \
	src/cli/commands/runs/describe.c \
	src/cli/commands/runs/describe.h \
	src/cli/commands/runs/files.c \
	src/cli/commands/runs/files.h \
	src/cli/commands/runs/list.c \
	src/cli/commands/runs/survey.c \
	src/cli/commands/runs/survey.h
