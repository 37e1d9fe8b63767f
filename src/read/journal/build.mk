libread_a_SOURCES += \
	src/read/journal/alive.c \
	src/read/journal/alive.h \
	src/read/journal/chunks.c \
	src/read/journal/chunks.h \
	src/read/journal/decoder.c \
	src/read/journal/decoder.h \
	src/read/journal/folds.c \
	src/read/journal/folds.h \
	src/read/journal/item.c \
	src/read/journal/item.h \
	src/read/journal/paths.c \
	src/read/journal/paths.h \
	src/read/journal/reader.c \
	src/read/journal/reader.h \
	src/read/journal/resume.c \
	src/read/journal/sites.c \
	src/read/journal/state.h \
	src/read/journal/streams.c \
	src/read/journal/streams.h \
	src/read/journal/synthetic.c \
	src/read/journal/synthetic.h \
	src/read/journal/value.c \
	src/read/journal/value.h
