lib_libfitrace_so_SOURCES += \
	src/record/identity/identity.c \
	src/record/identity/identity.h \
	src/record/identity/job.c \
	src/record/identity/job.h
