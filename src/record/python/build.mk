lib_libfitrace_so_SOURCES += \
	src/record/python/careful.c \
	src/record/python/careful.h \
	src/record/python/exception.c \
	src/record/python/exception.h \
	src/record/python/exit.c \
	src/record/python/exit.h \
	src/record/python/interpreter.c \
	src/record/python/interpreter.h \
	src/record/python/lines.c \
	src/record/python/lines.h \
	src/record/python/python.c \
	src/record/python/python.h \
	src/record/python/stack.c \
	src/record/python/stack.h \
	src/record/python/uncaught.c \
	src/record/python/uncaught.h
