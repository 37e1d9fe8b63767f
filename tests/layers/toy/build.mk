toy_tables = wrappers/toy/spec/toy.spec
toy_generated = generated/toy/calls.c generated/toy/types.c generated/toy/types.h

layers += generated/toy/names.inc
generated/toy/names.inc: $(toy_tables) $(generator)
	$(generate_layer)
$(toy_generated) generated/toy/stubs.c: | generated/toy/names.inc
EXTRA_DIST += $(toy_tables)

lib_libfitrace_so_SOURCES += generated/toy/stubs.c

module_PROGRAMS += lib/fitrace/toy.so
lib_fitrace_toy_so_SOURCES = $(toy_generated)
lib_fitrace_toy_so_LDFLAGS = $(module_ldflags)
lib_fitrace_toy_so_LDADD = $(layer_libraries)
