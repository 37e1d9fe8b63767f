mpi_backend_sources += \
	wrappers/mpi/errors/class.c \
	wrappers/mpi/errors/class.h \
	wrappers/mpi/errors/event.c \
	wrappers/mpi/errors/event.h \
	wrappers/mpi/errors/fatal.h \
	wrappers/mpi/errors/mpich.c \
	wrappers/mpi/errors/openmpi.c \
	wrappers/mpi/errors/own.c \
	wrappers/mpi/errors/own.h
