lib_libfitrace_so_SOURCES += \
	src/record/calls/call.c \
	src/record/calls/call.h \
	src/record/calls/event.c \
	src/record/calls/event.h \
	src/record/calls/fold.c \
	src/record/calls/fold.h \
	src/record/calls/hot.h \
	src/record/calls/site.c \
	src/record/calls/site.h \
	src/record/calls/stream.c \
	src/record/calls/stream.h \
	src/record/calls/strings.c \
	src/record/calls/strings.h \
	src/record/calls/values.c \
	src/record/calls/values.h
