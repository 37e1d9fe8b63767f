libcommon_a_SOURCES += \
	src/base/call_names.c \
	src/base/call_names.h \
	src/base/compiler.h \
	src/base/escape.c \
	src/base/escape.h \
	src/base/find.c \
	src/base/find.h \
	src/base/hash.c \
	src/base/hash.h \
	src/base/io.c \
	src/base/io.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/runs.c \
	src/base/runs.h \
	src/base/secret.c \
	src/base/secret.h \
	src/base/table.h \
	src/base/text.c \
	src/base/text.h \
	src/base/typos.c \
	src/base/typos.h \
	src/base/varint.h
