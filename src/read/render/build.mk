libread_a_SOURCES += \
	src/read/render/call.c \
	src/read/render/complete.c \
	src/read/render/complete.h \
	src/read/render/digits.h \
	src/read/render/emit.c \
	src/read/render/emit.h \
	src/read/render/entry.h \
	src/read/render/frames.c \
	src/read/render/frames.h \
	src/read/render/parts.h \
	src/read/render/path_event.c \
	src/read/render/path_event.h \
	src/read/render/piece.c \
	src/read/render/piece.h \
	src/read/render/render.h \
	src/read/render/users_frame.c \
	src/read/render/users_frame.h \
	src/read/render/value.c \
	src/read/render/word.c \
	src/read/render/yaml_file.c \
	src/read/render/yaml_file.h
