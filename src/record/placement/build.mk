lib_libfitrace_so_SOURCES += \
	src/record/placement/files.c \
	src/record/placement/files.h \
	src/record/placement/folder.c \
	src/record/placement/folder.h \
	src/record/placement/liveness.c \
	src/record/placement/liveness.h \
	src/record/placement/naming.c \
	src/record/placement/naming.h \
	src/record/placement/place.c \
	src/record/placement/place.h \
	src/record/placement/runs_lock.c \
	src/record/placement/runs_lock.h
