lib_libfitrace_so_SOURCES += \
	src/record/runtime/background.c \
	src/record/runtime/background.h \
	src/record/runtime/clock.c \
	src/record/runtime/clock.h \
	src/record/runtime/hooks.c \
	src/record/runtime/hooks.h \
	src/record/runtime/libc.c \
	src/record/runtime/libc.h \
	src/record/runtime/lock.h \
	src/record/runtime/message.c \
	src/record/runtime/message.h \
	src/record/runtime/pages.c \
	src/record/runtime/pages.h \
	src/record/runtime/proc.c \
	src/record/runtime/proc.h \
	src/record/runtime/sanitizers.c \
	src/record/runtime/sanitizers.h \
	src/record/runtime/settings.c \
	src/record/runtime/settings.h \
	src/record/runtime/state.c \
	src/record/runtime/state.h \
	src/record/runtime/thread.c \
	src/record/runtime/thread.h
