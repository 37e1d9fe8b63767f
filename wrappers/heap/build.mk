module_PROGRAMS += lib/fitrace/libfitrace-heap.so
lib_fitrace_libfitrace_heap_so_SOURCES = \
	wrappers/heap/blocks.c \
	wrappers/heap/blocks.h \
	wrappers/heap/malloc.c
lib_fitrace_libfitrace_heap_so_LDFLAGS = $(module_ldflags) -Wl,-soname,libfitrace-heap.so -Wl,-z,defs
lib_fitrace_libfitrace_heap_so_LDADD = -ldl

# The compiler must not turn these functions into calls of each other.
lib_fitrace_libfitrace_heap_so_CFLAGS = $(AM_CFLAGS) -fno-builtin
