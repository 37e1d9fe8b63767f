mpi_backend_sources += \
	wrappers/mpi/check/bounds.c \
	wrappers/mpi/check/bounds.h \
	wrappers/mpi/check/call.c \
	wrappers/mpi/check/call.h \
	wrappers/mpi/check/contents.c \
	wrappers/mpi/check/contents.h \
	wrappers/mpi/check/layout.c \
	wrappers/mpi/check/layout.h \
	wrappers/mpi/check/operations.c \
	wrappers/mpi/check/operations.h \
	wrappers/mpi/check/requests.c \
	wrappers/mpi/check/requests.h \
	wrappers/mpi/check/state.c \
	wrappers/mpi/check/state.h \
	wrappers/mpi/check/watches.c \
	wrappers/mpi/check/watches.h \
	wrappers/mpi/check/windows.c \
	wrappers/mpi/check/windows.h
