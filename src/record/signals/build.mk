lib_libfitrace_so_SOURCES += \
	src/record/signals/actions.c \
	src/record/signals/actions.h \
	src/record/signals/altstack.c \
	src/record/signals/altstack.h \
	src/record/signals/other_threads.c \
	src/record/signals/other_threads.h
