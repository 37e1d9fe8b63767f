bin_fitrace_SOURCES += \
	src/cli/commands/yaml/call_names.c \
	src/cli/commands/yaml/call_names.h \
	src/cli/commands/yaml/filter.c \
	src/cli/commands/yaml/filter.h \
	src/cli/commands/yaml/interleave.c \
	src/cli/commands/yaml/interleave.h \
	src/cli/commands/yaml/yaml.c
