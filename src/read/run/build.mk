libcommon_a_SOURCES += \
	src/base/options.c \
	src/base/options.h \
	src/base/options_ranks.c

libread_a_SOURCES += \
	src/read/run/commands.c \
	src/read/run/commands.h \
	src/read/run/folders.c \
	src/read/run/folders.h \
	src/read/run/merge.c \
	src/read/run/missing.c \
	src/read/run/names.c \
	src/read/run/names.h \
	src/read/run/readers.c \
	src/read/run/run.c \
	src/read/run/run.h

bin_fitrace_SOURCES += \
	src/analyse/clocks/clocks.c \
	src/analyse/clocks/clocks.h \
	src/analyse/clocks/solve.c \
	src/analyse/clocks/solve.h \
	src/cli/run.c \
	src/cli/run_aftermath.c \
	src/cli/run_aftermath.h \
	src/cli/run_record.c \
	src/cli/run_record.h \
	src/cli/run_witness.c \
	src/cli/run_witness.h
