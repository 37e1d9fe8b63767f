lib_libfitrace_so_SOURCES += \
	src/record/loader/exports.c \
	src/record/loader/exports.h \
	src/record/loader/loaded.c \
	src/record/loader/loaded.h \
	src/record/loader/module.c \
	src/record/loader/sanitizers.c \
	src/record/loader/sanitizers.h \
	src/record/loader/symbols.c \
	src/record/loader/symbols.h
