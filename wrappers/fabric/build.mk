lib_libfitrace_so_SOURCES += \
	wrappers/fabric/front/entries.c \
	wrappers/fabric/front/entries.h \
	wrappers/fabric/front/interpose.S \
	wrappers/fabric/front/loader.c \
	wrappers/fabric/front/loader.h \
	wrappers/fabric/front/route.c
lib_libfitrace_so_LDFLAGS += -Wl,--version-script=$(srcdir)/wrappers/fabric/front/versions.map

fabric_generator = \
	wrappers/gen/fabric.py \
	wrappers/gen/fabric_calls.py \
	wrappers/gen/fabric_spec.py \
	wrappers/gen/fabric_types.py
fabric_spec = \
	wrappers/spec/fabric/atomics.spec \
	wrappers/spec/fabric/av.spec \
	wrappers/spec/fabric/collectives.spec \
	wrappers/spec/fabric/constants.spec \
	wrappers/spec/fabric/discovery.spec \
	wrappers/spec/fabric/domain.spec \
	wrappers/spec/fabric/endpoint.spec \
	wrappers/spec/fabric/fid.spec \
	wrappers/spec/fabric/kinds.spec \
	wrappers/spec/fabric/queues.spec \
	wrappers/spec/fabric/transfers.spec
fabric_generated = generated/fabric_types.h generated/fabric_types.c generated/fabric_calls.c

BUILT_SOURCES += $(fabric_generated)
EXTRA_DIST += $(fabric_generator) $(fabric_spec) $(fabric_generated) \
	wrappers/fabric/front/versions.map

$(fabric_generated): $(fabric_generator) $(fabric_spec) wrappers/gen/spec.py wrappers/gen/descriptors.py
	$(AM_V_GEN)$(PYTHON) -B $(srcdir)/wrappers/gen/fabric.py $(srcdir)/wrappers/spec/fabric \
		generated/$(@F)

BUILT_SOURCES += generated/fabric_names.inc
CLEANFILES += generated/fabric_names.inc
generated/fabric_names.inc: $(fabric_spec)
	$(AM_V_GEN)$(MKDIR_P) generated && \
		sed -n 's/^call \([a-z0-9_]*\).*/"\1",/p' $(srcdir)/wrappers/spec/fabric/*.spec >$@

if HAVE_LIBFABRIC
module_PROGRAMS += lib/fitrace/fabric.so
endif
lib_fitrace_fabric_so_CPPFLAGS = $(AM_CPPFLAGS) $(LIBFABRIC_CFLAGS)
lib_fitrace_fabric_so_LDFLAGS = $(module_ldflags)
lib_fitrace_fabric_so_LDADD = libcommon.a -ldl
nodist_lib_fitrace_fabric_so_SOURCES = $(fabric_generated)
lib_fitrace_fabric_so_SOURCES = \
	wrappers/fabric/address.c \
	wrappers/fabric/av.c \
	wrappers/fabric/caller.c \
	wrappers/fabric/close.c \
	wrappers/fabric/control.c \
	wrappers/fabric/cq.c \
	wrappers/fabric/domain.c \
	wrappers/fabric/endpoint.c \
	wrappers/fabric/eq.c \
	wrappers/fabric/error_text.c \
	wrappers/fabric/hooks.h \
	wrappers/fabric/info.c \
	wrappers/fabric/library.c \
	wrappers/fabric/linked_address.c \
	wrappers/fabric/object.c \
	wrappers/fabric/object.h \
	wrappers/fabric/pending.c \
	wrappers/fabric/pending.h \
	wrappers/fabric/probe.c \
	wrappers/fabric/put.c \
	wrappers/fabric/relax.c \
	wrappers/fabric/relax.h \
	wrappers/fabric/segment.c \
	wrappers/fabric/segment.h \
	wrappers/fabric/shadow.c \
	wrappers/fabric/shadow.h \
	wrappers/fabric/transfer.h \
	wrappers/fabric/wrap.h
