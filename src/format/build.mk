libcommon_a_SOURCES += \
	src/format/index.h \
	src/format/layout.h \
	src/format/limit.h \
	src/format/presence.c \
	src/format/presence.h \
	src/format/schema.c \
	src/format/schema.h
