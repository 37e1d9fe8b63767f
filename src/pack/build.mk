bin_fitrace_SOURCES += \
	src/pack/anonymous/anonymiser.c \
	src/pack/anonymous/anonymiser.h \
	src/pack/anonymous/stand_ins.c \
	src/pack/anonymous/stand_ins.h \
	src/pack/definitions.c \
	src/pack/definitions.h \
	src/pack/expansion.h \
	src/pack/pack.c \
	src/pack/pack.h \
	src/pack/records.c \
	src/pack/records.h \
	src/pack/scratch.c \
	src/pack/scratch.h \
	src/pack/snapshot.c \
	src/pack/snapshot.h \
	src/pack/unpack.c \
	src/pack/unpack.h \
	src/pack/values.c \
	src/pack/values.h \
	src/pack/variables.c \
	src/pack/variables.h

AM_CPPFLAGS += $(LIBARCHIVE_CFLAGS)
bin_fitrace_LDADD += $(LIBARCHIVE_LIBS)
