lib_libfitrace_so_SOURCES += \
	src/record/identity/claim.h \
	src/record/identity/job.c \
	src/record/identity/job.h \
	src/record/identity/proc.c \
	src/record/identity/proc.h \
	src/record/identity/rank.c \
	src/record/identity/rank.h \
	src/record/identity/start.c \
	src/record/identity/start.h
