bin_fitrace_SOURCES += \
	src/cli/columns.c \
	src/cli/columns.h \
	src/cli/command.c \
	src/cli/command.h \
	src/cli/destination.c \
	src/cli/destination.h \
	src/cli/diagnosis.c \
	src/cli/diagnosis.h \
	src/cli/input.c \
	src/cli/input.h \
	src/cli/main.c \
	src/cli/terminal.c \
	src/cli/terminal.h

include src/cli/commands/build.mk
