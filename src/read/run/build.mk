libcommon_a_SOURCES += \
	src/base/options.c \
	src/base/options.h \
	src/base/options_ranks.c

libread_a_SOURCES += \
	src/read/run/run.h
