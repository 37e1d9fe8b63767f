lib_fitrace_live_so_SOURCES += \
	src/live/own_threads.c \
	src/live/own_threads.h \
	src/live/put_call.c \
	src/live/space.c \
	src/live/space.h \
	src/live/thread.c \
	src/live/writer.c \
	src/live/writer.h
