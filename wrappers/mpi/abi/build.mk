mpi_backend_sources += \
	wrappers/mpi/abi/mpich.h \
	wrappers/mpi/abi/openmpi.h \
	wrappers/mpi/abi/standard.h
