lib_libfitrace_so_SOURCES += \
	src/record/watch/heap.h \
	src/record/watch/instruction.c \
	src/record/watch/instruction.h \
	src/record/watch/load_need.c \
	src/record/watch/load_need.h \
	src/record/watch/watchpoint.c \
	src/record/watch/watchpoint.h \
	src/record/watch/x86.c \
	src/record/watch/x86.h
