ucx_tables = \
	wrappers/ucx/spec/context.spec \
	wrappers/ucx/spec/endpoint.spec \
	wrappers/ucx/spec/kinds.spec \
	wrappers/ucx/spec/memory.spec \
	wrappers/ucx/spec/requests.spec \
	wrappers/ucx/spec/transfers.spec \
	wrappers/ucx/spec/worker.spec
ucx_generated = generated/ucx/calls.c generated/ucx/types.c generated/ucx/types.h

layers += generated/ucx/names.inc
generated/ucx/names.inc: $(ucx_tables) $(generator)
	$(generate_layer)
$(ucx_generated) generated/ucx/stubs.c: | generated/ucx/names.inc
EXTRA_DIST += $(ucx_tables)

if HAVE_UCX
lib_libfitrace_so_SOURCES += generated/ucx/stubs.c
module_PROGRAMS += lib/fitrace/ucx.so
endif
lib_fitrace_ucx_so_CPPFLAGS = $(AM_CPPFLAGS) $(UCX_CFLAGS)
lib_fitrace_ucx_so_LDFLAGS = $(module_ldflags)
lib_fitrace_ucx_so_LDADD = $(layer_libraries)
lib_fitrace_ucx_so_SOURCES = $(ucx_generated)
lib_fitrace_ucx_so_SOURCES += \
	wrappers/ucx/callback.c \
	wrappers/ucx/callback.h \
	wrappers/ucx/endpoint.c \
	wrappers/ucx/endpoint.h \
	wrappers/ucx/library.c \
	wrappers/ucx/library.h \
	wrappers/ucx/object.c \
	wrappers/ucx/object.h \
	wrappers/ucx/param.c \
	wrappers/ucx/param.h \
	wrappers/ucx/put.c \
	wrappers/ucx/put.h \
	wrappers/ucx/request.c \
	wrappers/ucx/request.h \
	wrappers/ucx/wrapper.h
