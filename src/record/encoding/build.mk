lib_libfitrace_so_SOURCES += \
	src/record/encoding/define.c \
	src/record/encoding/define.h \
	src/record/encoding/event.c \
	src/record/encoding/event.h \
	src/record/encoding/exception.c \
	src/record/encoding/exception.h \
	src/record/encoding/python_line.h \
	src/record/encoding/scratch.c \
	src/record/encoding/scratch.h \
	src/record/encoding/stream.c \
	src/record/encoding/stream.h \
	src/record/encoding/values.c \
	src/record/encoding/values.h
