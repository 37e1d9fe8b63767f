lib_libfitrace_so_SOURCES += \
	src/record/placement/folder.c \
	src/record/placement/folder.h \
	src/record/placement/liveness.c \
	src/record/placement/liveness.h \
	src/record/placement/occupant.c \
	src/record/placement/occupant.h \
	src/record/placement/place.c \
	src/record/placement/place.h \
	src/record/placement/seat.c \
	src/record/placement/seat.h \
	src/record/placement/turn.c \
	src/record/placement/turn.h
