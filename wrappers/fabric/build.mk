fabric_tables = \
	wrappers/fabric/spec/atomics.spec \
	wrappers/fabric/spec/av.spec \
	wrappers/fabric/spec/collectives.spec \
	wrappers/fabric/spec/constants.spec \
	wrappers/fabric/spec/discovery.spec \
	wrappers/fabric/spec/domain.spec \
	wrappers/fabric/spec/endpoint.spec \
	wrappers/fabric/spec/fid.spec \
	wrappers/fabric/spec/kinds.spec \
	wrappers/fabric/spec/queues.spec \
	wrappers/fabric/spec/transfers.spec
fabric_generated = generated/fabric/calls.c generated/fabric/types.c generated/fabric/types.h

layers += generated/fabric/names.inc
generated/fabric/names.inc: $(fabric_tables) $(generator)
	$(generate_layer)
$(fabric_generated) generated/fabric/stubs.c: | generated/fabric/names.inc
EXTRA_DIST += $(fabric_tables) wrappers/fabric/versions.map

lib_libfitrace_so_SOURCES += generated/fabric/stubs.c
lib_libfitrace_so_LDFLAGS += -Wl,--version-script=$(srcdir)/wrappers/fabric/versions.map

if HAVE_LIBFABRIC
module_PROGRAMS += lib/fitrace/fabric.so
endif
lib_fitrace_fabric_so_CPPFLAGS = $(AM_CPPFLAGS) $(LIBFABRIC_CFLAGS)
lib_fitrace_fabric_so_LDFLAGS = $(module_ldflags)
lib_fitrace_fabric_so_LDADD = $(layer_libraries)
lib_fitrace_fabric_so_SOURCES = $(fabric_generated)
lib_fitrace_fabric_so_SOURCES += \
	wrappers/fabric/caller.c \
	wrappers/fabric/control.c \
	wrappers/fabric/control.h \
	wrappers/fabric/library.c \
	wrappers/fabric/library.h \
	wrappers/fabric/pending.c \
	wrappers/fabric/pending.h \
	wrappers/fabric/put.c \
	wrappers/fabric/put.h \
	wrappers/fabric/transfer.h \
	wrappers/fabric/wrapper.h

include wrappers/fabric/address/build.mk
include wrappers/fabric/discovery/build.mk
include wrappers/fabric/objects/build.mk
