if HAVE_OTF2
bin_fitrace_SOURCES += \
	src/export/otf2/archive.c \
	src/export/otf2/definitions.c \
	src/export/otf2/definitions.h \
	src/export/otf2/events.c \
	src/export/otf2/events.h \
	src/export/otf2/numbering.c \
	src/export/otf2/numbering.h
AM_CPPFLAGS += $(OTF2_CFLAGS)
bin_fitrace_LDADD += $(OTF2_LIBS)
else
bin_fitrace_SOURCES += src/export/otf2/absent.c
endif
