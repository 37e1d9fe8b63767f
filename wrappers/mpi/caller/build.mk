mpi_backend_sources += \
	wrappers/mpi/caller/classify.c \
	wrappers/mpi/caller/names.c \
	wrappers/mpi/caller/names.h
