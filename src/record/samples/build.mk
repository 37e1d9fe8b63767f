lib_libfitrace_so_SOURCES += \
	src/record/samples/frame_pointer.c \
	src/record/samples/frame_pointer.h \
	src/record/samples/hold.c \
	src/record/samples/hold.h \
	src/record/samples/sample.c \
	src/record/samples/sample.h
