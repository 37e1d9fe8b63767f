lib_libfitrace_so_SOURCES += \
	src/record/paths/addresses.c \
	src/record/paths/addresses.h \
	src/record/paths/cache.c \
	src/record/paths/cache.h \
	src/record/paths/path.h \
	src/record/paths/rule.c \
	src/record/paths/rule.h \
	src/record/paths/tree.c \
	src/record/paths/tree.h \
	src/record/paths/walk.c \
	src/record/paths/walk.h
