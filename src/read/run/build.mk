libread_a_SOURCES += \
	src/read/run/collect.c \
	src/read/run/collect.h \
	src/read/run/commands.c \
	src/read/run/commands.h \
	src/read/run/folders.c \
	src/read/run/folders.h \
	src/read/run/follow.c \
	src/read/run/follow.h \
	src/read/run/missing.c \
	src/read/run/names.c \
	src/read/run/names.h \
	src/read/run/readers.c \
	src/read/run/run.c \
	src/read/run/run.h
