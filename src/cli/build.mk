bin_fitrace_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/command.h \
	src/cli/main.c \
	src/cli/terminal.c
