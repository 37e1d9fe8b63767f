libread_a_SOURCES += \
	src/read/symbols/binary.c \
	src/read/symbols/binary.h \
	src/read/symbols/debug_info.h \
	src/read/symbols/demangle.c \
	src/read/symbols/demangle.h \
	src/read/symbols/file_names.c \
	src/read/symbols/file_names.h \
	src/read/symbols/fortran.c \
	src/read/symbols/fortran.h \
	src/read/symbols/scopes.c \
	src/read/symbols/scopes.h \
	src/read/symbols/stack_frame.h \
	src/read/symbols/symbol_table.c \
	src/read/symbols/symbol_table.h \
	src/read/symbols/symbols.c \
	src/read/symbols/symbols.h
