lib_libfitrace_so_SOURCES += \
	src/record/journal/budget.c \
	src/record/journal/budget.h \
	src/record/journal/checkpoints.c \
	src/record/journal/checkpoints.h \
	src/record/journal/copier.c \
	src/record/journal/copier.h \
	src/record/journal/create.c \
	src/record/journal/create.h \
	src/record/journal/damage.c \
	src/record/journal/damage.h \
	src/record/journal/file.c \
	src/record/journal/file.h \
	src/record/journal/journal.c \
	src/record/journal/journal.h \
	src/record/journal/liveness_lock.c \
	src/record/journal/liveness_lock.h \
	src/record/journal/memory_limit.c \
	src/record/journal/memory_limit.h \
	src/record/journal/shared_copy.c \
	src/record/journal/shared_copy.h \
	src/record/journal/slots.c \
	src/record/journal/slots.h \
	src/record/journal/storage.c \
	src/record/journal/storage.h
