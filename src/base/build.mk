libcommon_a_SOURCES += \
	src/base/compiler.h \
	src/base/escape.c \
	src/base/escape.h \
	src/base/find.c \
	src/base/find.h \
	src/base/hash.c \
	src/base/hash.h \
	src/base/heap.h \
	src/base/intmap.c \
	src/base/intmap.h \
	src/base/io.c \
	src/base/io.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/runs.c \
	src/base/runs.h \
	src/base/table.h \
	src/base/text.c \
	src/base/text.h \
	src/base/varint.h

include src/base/settings/build.mk
