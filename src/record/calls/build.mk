lib_libfitrace_so_SOURCES += \
	src/record/calls/attach.c \
	src/record/calls/attach.h \
	src/record/calls/call.c \
	src/record/calls/call.h \
	src/record/calls/fold.c \
	src/record/calls/fold.h \
	src/record/calls/hot.h \
	src/record/calls/pace.c \
	src/record/calls/pace.h \
	src/record/calls/site.c \
	src/record/calls/site.h
