lib_fitrace_live_so_SOURCES += \
	src/live/own_threads.c \
	src/live/own_threads.h \
	src/live/read_back.c \
	src/live/read_back.h \
	src/live/space.c \
	src/live/space.h \
	src/live/thread.c \
	src/live/totals.c \
	src/live/totals.h \
	src/live/watch.c \
	src/live/watch.h \
	src/live/watch_busy.c \
	src/live/watch_busy.h \
	src/live/watch_others.c \
	src/live/watch_others.h \
	src/live/watch_polling.c \
	src/live/watch_polling.h \
	src/live/writer.c \
	src/live/writer.h
