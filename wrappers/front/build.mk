# Compiled into libfitrace.so.
mpi_trampoline_sources = \
	src/record/exports.c \
	src/record/exports.h \
	wrappers/front/abi.c \
	wrappers/front/abi.h \
	wrappers/front/front.c \
	wrappers/front/front.h \
	wrappers/front/lookup.c \
	wrappers/front/lookup.h \
	wrappers/front/references.c \
	wrappers/front/references.h \
	wrappers/front/slots.c \
	wrappers/front/slots.h \
	wrappers/front/trampolines.S \
	wrappers/front/weak.c

# Compiled into each MPI backend.
mpi_front_sources = \
	wrappers/mpi/caller.c \
	wrappers/mpi/caller.h \
	wrappers/mpi/caller_code.c \
	wrappers/mpi/caller_code.h \
	wrappers/mpi/caller_names.c \
	wrappers/mpi/caller_names.h \
	wrappers/mpi/caller_stack.c \
	wrappers/mpi/caller_stack.h \
	wrappers/mpi/caller_symbols.c \
	wrappers/mpi/caller_symbols.h \
	wrappers/mpi/errhandler.h \
	wrappers/mpi/errhandler_event.c \
	wrappers/mpi/errhandler_life.c \
	wrappers/mpi/errhandler_mpich.c \
	wrappers/mpi/errhandler_openmpi.c \
	wrappers/mpi/errhandler_own.c
