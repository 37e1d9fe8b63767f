libread_a_SOURCES += \
	src/read/file/definitions.c \
	src/read/file/definitions.h \
	src/read/file/packed.c \
	src/read/file/packed.h \
	src/read/file/saved_lines.c \
	src/read/file/saved_lines.h \
	src/read/file/source.c \
	src/read/file/source.h \
	src/read/file/window.c \
	src/read/file/window.h
