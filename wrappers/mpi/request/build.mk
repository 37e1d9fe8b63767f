mpi_backend_sources += \
	wrappers/mpi/request/completion.c \
	wrappers/mpi/request/completion.h \
	wrappers/mpi/request/ignored_statuses.c \
	wrappers/mpi/request/ignored_statuses.h \
	wrappers/mpi/request/request.c \
	wrappers/mpi/request/request.h \
	wrappers/mpi/request/request_set.c \
	wrappers/mpi/request/request_set.h \
	wrappers/mpi/request/request_table.c \
	wrappers/mpi/request/request_table.h \
	wrappers/mpi/request/status.c \
	wrappers/mpi/request/status.h \
	wrappers/mpi/request/wait.c \
	wrappers/mpi/request/wait.h
