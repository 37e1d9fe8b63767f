# One set of sources, built once for each MPI ABI that configure found.

mpi_tables = \
	wrappers/mpi/spec/attributes.spec \
	wrappers/mpi/spec/collectives.spec \
	wrappers/mpi/spec/communicators.spec \
	wrappers/mpi/spec/datatypes.spec \
	wrappers/mpi/spec/environment.spec \
	wrappers/mpi/spec/files.spec \
	wrappers/mpi/spec/kinds.spec \
	wrappers/mpi/spec/one_sided.spec \
	wrappers/mpi/spec/point_to_point.spec \
	wrappers/mpi/spec/requests.spec \
	wrappers/mpi/spec/routes.spec \
	wrappers/mpi/spec/tools.spec

mpi_generated = \
	generated/mpi/attributes.c \
	generated/mpi/checks.c \
	generated/mpi/collectives.c \
	generated/mpi/communicators.c \
	generated/mpi/datatypes.c \
	generated/mpi/environment.c \
	generated/mpi/files.c \
	generated/mpi/frequent.c \
	generated/mpi/functions.inc \
	generated/mpi/one_sided.c \
	generated/mpi/point_to_point.c \
	generated/mpi/requests.c \
	generated/mpi/tools.c \
	generated/mpi/types.c \
	generated/mpi/types.h

layers += generated/mpi/names.inc
generated/mpi/names.inc: $(mpi_tables) $(generator)
	$(generate_layer)
$(mpi_generated): | generated/mpi/names.inc
EXTRA_DIST += $(mpi_tables) $(mpi_generated)

mpi_backend_sources = $(mpi_generated)
mpi_backend_sources += \
	wrappers/mpi/arguments.c \
	wrappers/mpi/arguments.h \
	wrappers/mpi/backend.c \
	wrappers/mpi/backend.h \
	wrappers/mpi/library.c \
	wrappers/mpi/library.h \
	wrappers/mpi/startup.c \
	wrappers/mpi/startup.h \
	wrappers/mpi/world.c \
	wrappers/mpi/world.h \
	wrappers/mpi/wrapper.h

# A program's error handler may throw.
mpi_backend_cppflags = $(AM_CPPFLAGS) -fexceptions

if HAVE_OPENMPI
module_PROGRAMS += lib/fitrace/mpi-openmpi.so
lib_fitrace_mpi_openmpi_so_SOURCES = $(mpi_backend_sources)
lib_fitrace_mpi_openmpi_so_CPPFLAGS = $(mpi_backend_cppflags) -DFTR_MPI_OPENMPI=1 $(OPENMPI_CPPFLAGS)
lib_fitrace_mpi_openmpi_so_LDFLAGS = $(module_ldflags)
lib_fitrace_mpi_openmpi_so_LDADD = $(layer_libraries)
endif

if HAVE_MPICH
module_PROGRAMS += lib/fitrace/mpi-mpich.so
lib_fitrace_mpi_mpich_so_SOURCES = $(mpi_backend_sources)
lib_fitrace_mpi_mpich_so_CPPFLAGS = $(mpi_backend_cppflags) -DFTR_MPI_MPICH=1 $(MPICH_CPPFLAGS)
lib_fitrace_mpi_mpich_so_LDFLAGS = $(module_ldflags)
lib_fitrace_mpi_mpich_so_LDADD = $(layer_libraries)
endif

if HAVE_MPI_ABI
module_PROGRAMS += lib/fitrace/mpi-abi.so
lib_fitrace_mpi_abi_so_SOURCES = $(mpi_backend_sources)
lib_fitrace_mpi_abi_so_CPPFLAGS = $(mpi_backend_cppflags) -DFTR_MPI_ABI=1 $(MPI_ABI_CPPFLAGS)
lib_fitrace_mpi_abi_so_LDFLAGS = $(module_ldflags)
lib_fitrace_mpi_abi_so_LDADD = $(layer_libraries)
endif

include wrappers/mpi/abi/build.mk
include wrappers/mpi/caller/build.mk
include wrappers/mpi/check/build.mk
include wrappers/mpi/comm/build.mk
include wrappers/mpi/errors/build.mk
include wrappers/mpi/front/build.mk
include wrappers/mpi/objects/build.mk
include wrappers/mpi/request/build.mk
