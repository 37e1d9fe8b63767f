lib_fitrace_live_so_SOURCES += \
	src/live/put_call.c \
	src/live/thread.c \
	src/live/writer.c \
	src/live/writer.h
