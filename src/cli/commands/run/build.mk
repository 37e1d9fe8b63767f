bin_fitrace_SOURCES += \
	src/cli/commands/run/closing.c \
	src/cli/commands/run/closing.h \
	src/cli/commands/run/made_runs.c \
	src/cli/commands/run/made_runs.h \
	src/cli/commands/run/record.c \
	src/cli/commands/run/record.h \
	src/cli/commands/run/run.c \
	src/cli/commands/run/signal_probe.c \
	src/cli/commands/run/signal_probe.h
