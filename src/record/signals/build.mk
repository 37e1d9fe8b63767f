lib_libfitrace_so_SOURCES += \
	src/record/signals/actions.c \
	src/record/signals/actions.h \
	src/record/signals/altstack.c \
	src/record/signals/altstack.h \
	src/record/signals/delivery.c \
	src/record/signals/delivery.h \
	src/record/signals/handler.c \
	src/record/signals/handler.h \
	src/record/signals/libc.c \
	src/record/signals/libc.h \
	src/record/signals/others.c \
	src/record/signals/others.h
