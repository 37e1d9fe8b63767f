# One set of sources, built once for each MPI ABI that configure found.

mpi_tables = \
	wrappers/spec/mpi/attributes.spec \
	wrappers/spec/mpi/collectives.spec \
	wrappers/spec/mpi/communicators.spec \
	wrappers/spec/mpi/datatypes.spec \
	wrappers/spec/mpi/environment.spec \
	wrappers/spec/mpi/files.spec \
	wrappers/spec/mpi/kinds.spec \
	wrappers/spec/mpi/one_sided.spec \
	wrappers/spec/mpi/point_to_point.spec \
	wrappers/spec/mpi/requests.spec \
	wrappers/spec/mpi/routes.spec \
	wrappers/spec/mpi/tools.spec

mpi_generator = \
	wrappers/gen/mpi.py \
	wrappers/gen/mpi_body.py \
	wrappers/gen/mpi_kinds.py \
	wrappers/gen/mpi_parameters.py \
	wrappers/gen/mpi_requests.py \
	wrappers/gen/mpi_roles.py \
	wrappers/gen/mpi_spec.py \
	wrappers/gen/mpi_wrapper.py

mpi_generated = \
	generated/mpi/attributes.c \
	generated/mpi/collectives.c \
	generated/mpi/communicators.c \
	generated/mpi/datatypes.c \
	generated/mpi/environment.c \
	generated/mpi/files.c \
	generated/mpi/frequent.c \
	generated/mpi/functions.h \
	generated/mpi/functions.inc \
	generated/mpi/one_sided.c \
	generated/mpi/point_to_point.c \
	generated/mpi/requests.c \
	generated/mpi/tables.c \
	generated/mpi/tools.c

generated/mpi/stamp: $(mpi_tables) $(mpi_generator) wrappers/gen/spec.py wrappers/gen/descriptors.py
	$(AM_V_GEN)$(PYTHON) -B $(srcdir)/wrappers/gen/mpi.py $(srcdir)/wrappers/spec/mpi generated/mpi
	@touch $@
$(mpi_generated): | generated/mpi/stamp

BUILT_SOURCES += generated/mpi/stamp
EXTRA_DIST += $(mpi_tables) $(mpi_generator) $(mpi_generated) generated/mpi/stamp

lib_libfitrace_so_SOURCES += $(mpi_trampoline_sources)

mpi_backend_sources = \
	$(mpi_front_sources) \
	$(mpi_generated) \
	wrappers/mpi/abi_mpich.h \
	wrappers/mpi/abi_openmpi.h \
	wrappers/mpi/abi_standard.h \
	wrappers/mpi/arguments.c \
	wrappers/mpi/arguments.h \
	wrappers/mpi/backend.c \
	wrappers/mpi/backend.h \
	wrappers/mpi/call.c \
	wrappers/mpi/call.h \
	wrappers/mpi/comm.c \
	wrappers/mpi/comm.h \
	wrappers/mpi/completion.c \
	wrappers/mpi/datatype.c \
	wrappers/mpi/datatype.h \
	wrappers/mpi/errors.h \
	wrappers/mpi/file.c \
	wrappers/mpi/file.h \
	wrappers/mpi/handles.c \
	wrappers/mpi/handles.h \
	wrappers/mpi/ignored_statuses.c \
	wrappers/mpi/ignored_statuses.h \
	wrappers/mpi/library.h \
	wrappers/mpi/members.c \
	wrappers/mpi/members.h \
	wrappers/mpi/objects.c \
	wrappers/mpi/objects.h \
	wrappers/mpi/request.c \
	wrappers/mpi/request.h \
	wrappers/mpi/request_set.c \
	wrappers/mpi/request_set.h \
	wrappers/mpi/request_table.c \
	wrappers/mpi/request_table.h \
	wrappers/mpi/status.c \
	wrappers/mpi/status.h \
	wrappers/mpi/team.c \
	wrappers/mpi/team.h \
	wrappers/mpi/topology.c \
	wrappers/mpi/topology.h \
	wrappers/mpi/traffic.c \
	wrappers/mpi/traffic.h \
	wrappers/mpi/wait.c \
	wrappers/mpi/wait.h \
	wrappers/mpi/window.c \
	wrappers/mpi/window.h \
	wrappers/mpi/world.c \
	wrappers/mpi/world.h \
	wrappers/mpi/wrapper.h \
	wrappers/mpi/wrapper_hot.h

# A program's error handler may throw.
mpi_backend_cppflags = $(AM_CPPFLAGS) -fexceptions

if HAVE_OPENMPI
module_PROGRAMS += lib/fitrace/mpi-openmpi.so
lib_fitrace_mpi_openmpi_so_SOURCES = $(mpi_backend_sources)
lib_fitrace_mpi_openmpi_so_CPPFLAGS = $(mpi_backend_cppflags) -DFTR_MPI_OPENMPI=1 $(OPENMPI_CPPFLAGS)
lib_fitrace_mpi_openmpi_so_LDFLAGS = $(module_ldflags)
lib_fitrace_mpi_openmpi_so_LDADD = libcommon.a -ldl
endif

if HAVE_MPICH
module_PROGRAMS += lib/fitrace/mpi-mpich.so
lib_fitrace_mpi_mpich_so_SOURCES = $(mpi_backend_sources)
lib_fitrace_mpi_mpich_so_CPPFLAGS = $(mpi_backend_cppflags) -DFTR_MPI_MPICH=1 $(MPICH_CPPFLAGS)
lib_fitrace_mpi_mpich_so_LDFLAGS = $(module_ldflags)
lib_fitrace_mpi_mpich_so_LDADD = libcommon.a -ldl
endif

if HAVE_MPI_ABI
module_PROGRAMS += lib/fitrace/mpi-abi.so
lib_fitrace_mpi_abi_so_SOURCES = $(mpi_backend_sources)
lib_fitrace_mpi_abi_so_CPPFLAGS = $(mpi_backend_cppflags) -DFTR_MPI_ABI=1 $(MPI_ABI_CPPFLAGS)
lib_fitrace_mpi_abi_so_LDFLAGS = $(module_ldflags)
lib_fitrace_mpi_abi_so_LDADD = libcommon.a -ldl
endif
