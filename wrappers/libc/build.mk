lib_libfitrace_so_SOURCES += \
	wrappers/libc/exit.c \
	wrappers/libc/signal.c \
	wrappers/libc/thread.c
