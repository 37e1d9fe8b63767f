lib_libfitrace_so_SOURCES += \
	wrappers/core/front/dlsym.c \
	wrappers/core/front/dlsym_entry.S \
	wrappers/core/front/lookup.c \
	wrappers/core/front/lookup.h \
	wrappers/core/front/real_dlsym.c \
	wrappers/core/front/real_dlsym.h \
	wrappers/core/front/references.c \
	wrappers/core/front/references.h \
	wrappers/core/front/stub.c \
	wrappers/core/front/stub.h \
	wrappers/core/front/weak.c
