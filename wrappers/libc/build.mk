lib_libfitrace_so_SOURCES += \
	wrappers/libc/exec.c \
	wrappers/libc/exit.c \
	wrappers/libc/signal.c \
	wrappers/libc/thread.c \
	wrappers/libc/unload.c
