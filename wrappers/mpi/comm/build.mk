mpi_backend_sources += \
	wrappers/mpi/comm/comm.c \
	wrappers/mpi/comm/comm.h \
	wrappers/mpi/comm/members.c \
	wrappers/mpi/comm/members.h \
	wrappers/mpi/comm/topology.c \
	wrappers/mpi/comm/topology.h \
	wrappers/mpi/comm/traffic.c \
	wrappers/mpi/comm/traffic.h
