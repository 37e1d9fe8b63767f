lib_libfitrace_so_SOURCES += \
	src/record/journal/budget.c \
	src/record/journal/budget.h \
	src/record/journal/copy.c \
	src/record/journal/copy.h \
	src/record/journal/define.c \
	src/record/journal/define.h \
	src/record/journal/file.c \
	src/record/journal/file.h \
	src/record/journal/journal.c \
	src/record/journal/journal.h \
	src/record/journal/memory_limit.c \
	src/record/journal/memory_limit.h \
	src/record/journal/mirror.c \
	src/record/journal/mirror.h \
	src/record/journal/presence.c \
	src/record/journal/presence.h \
	src/record/journal/slots.c \
	src/record/journal/slots.h \
	src/record/journal/storage.c \
	src/record/journal/storage.h
