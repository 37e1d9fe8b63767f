# One make run for the whole tree. Each folder's build.mk adds its files to the lists below.
# The build tree has the layout of an installation: bin/, lib/ and lib/fitrace/.

# A tarball brings the generated code with it.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/wrappers -I$(builddir)/generated \
	-I$(srcdir)/generated
AM_CFLAGS = -std=gnu11 -Wall -Wextra -fPIC -fvisibility=hidden -pthread
ARFLAGS = cr

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =
TESTS =
check_PROGRAMS =

# The shared objects are only ever loaded by name, so they are built as programs, without libtool.
preloaddir = $(libdir)
moduledir = $(libdir)/fitrace
preload_PROGRAMS = lib/libfitrace.so
module_PROGRAMS = lib/fitrace/live.so
bin_PROGRAMS = bin/fitrace
module_ldflags = -shared -Wl,-z,now -Wl,-z,noexecstack

# libcommon.a holds src/base and src/format, and libcore.a what each layer's module needs.
noinst_LIBRARIES = libanalyse.a libcommon.a libcore.a libread.a
libanalyse_a_SOURCES =
libcommon_a_SOURCES =
libcore_a_SOURCES =
libread_a_SOURCES =

layers =
layer_libraries = libcore.a libcommon.a -ldl

lib_libfitrace_so_SOURCES =
lib_libfitrace_so_LDFLAGS = $(module_ldflags) -Wl,-soname,libfitrace.so -Wl,-z,defs
lib_libfitrace_so_LDADD = libcommon.a -ldl

lib_fitrace_live_so_SOURCES =
lib_fitrace_live_so_LDFLAGS = $(module_ldflags)
lib_fitrace_live_so_LDADD = libread.a libcommon.a $(LIBDW_LIBS)

bin_fitrace_SOURCES =
bin_fitrace_LDADD = libanalyse.a libread.a libcommon.a $(LIBDW_LIBS) -lm

include src/base/build.mk
include src/format/build.mk
include src/record/build.mk
include src/read/build.mk
include src/live/build.mk
include src/analyse/build.mk
include src/postmortem/build.mk
include src/export/build.mk
include src/pack/build.mk
include src/cli/build.mk
include wrappers/core/build.mk
include wrappers/heap/build.mk
include wrappers/libc/build.mk
include wrappers/mpi/build.mk
include wrappers/fabric/build.mk
include wrappers/ucx/build.mk
include wrappers/gen/build.mk
include tests/build.mk
include tests/unit/build.mk
include tests/analyse/build.mk
include tests/record/build.mk
include tests/mpi/build.mk
include tests/languages/build.mk
include tests/fabric/build.mk
include tests/ucx/build.mk
include tests/layers/build.mk
include tests/crash/build.mk
include tests/stacks/build.mk
include tests/diagnose/build.mk
include tests/check/build.mk
include tests/cli/build.mk
include tests/cluster/build.mk
include tests/matrix/build.mk
include tests/storage/build.mk
include tests/liveness/build.mk
include tests/runs/build.mk
include tests/behaviour/build.mk
include tests/growth/build.mk
include tests/secrets/build.mk
include tests/lint/build.mk
include tests/manual/build.mk
include tests/bench/build.mk
include docs/build.mk
