bin_fitrace_SOURCES += \
	src/cli/arguments.c \
	src/cli/arguments.h \
	src/cli/call_names.c \
	src/cli/call_names.h \
	src/cli/columns.c \
	src/cli/columns.h \
	src/cli/command.h \
	src/cli/destination.c \
	src/cli/destination.h \
	src/cli/filter.c \
	src/cli/filter.h \
	src/cli/input.c \
	src/cli/input.h \
	src/cli/interleave.c \
	src/cli/interleave.h \
	src/cli/main.c \
	src/cli/run_aftermath.c \
	src/cli/run_aftermath.h \
	src/cli/run_record.c \
	src/cli/run_record.h \
	src/cli/run_witness.c \
	src/cli/run_witness.h \
	src/cli/summary_text.c \
	src/cli/summary_text.h \
	src/cli/terminal.c

include src/cli/commands/build.mk
