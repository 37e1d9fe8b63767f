bin_fitrace_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/command.h \
	src/cli/filter.c src/cli/filter.h \
	src/cli/input.c src/cli/input.h \
	src/cli/interleave.c src/cli/interleave.h \
	src/cli/main.c \
	src/cli/terminal.c \
	src/cli/yaml.c
