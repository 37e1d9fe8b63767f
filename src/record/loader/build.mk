lib_libfitrace_so_SOURCES += \
	src/record/loader/exports.c \
	src/record/loader/exports.h \
	src/record/loader/live_module.c \
	src/record/loader/live_module.h \
	src/record/loader/loaded.c \
	src/record/loader/loaded.h \
	src/record/loader/module.c \
	src/record/loader/module.h \
	src/record/loader/symbols.c \
	src/record/loader/symbols.h
