lib_fitrace_live_so_SOURCES += \
	src/live/watch.c \
	src/live/watch.h \
	src/live/watch_others.c \
	src/live/watch_others.h \
	src/live/watch_polling.c \
	src/live/watch_polling.h
