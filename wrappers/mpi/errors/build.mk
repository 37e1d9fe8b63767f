mpi_backend_sources += \
	wrappers/mpi/errors/errhandler.h \
	wrappers/mpi/errors/errors.h \
	wrappers/mpi/errors/event.c \
	wrappers/mpi/errors/life.c \
	wrappers/mpi/errors/mpich.c \
	wrappers/mpi/errors/openmpi.c \
	wrappers/mpi/errors/own.c
