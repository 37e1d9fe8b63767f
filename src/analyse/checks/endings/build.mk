libanalyse_a_SOURCES += \
	src/analyse/checks/endings/backlog.c \
	src/analyse/checks/endings/backlog.h \
	src/analyse/checks/endings/exception.c \
	src/analyse/checks/endings/exception.h \
	src/analyse/checks/endings/failed_exit.c \
	src/analyse/checks/endings/first_failure.c \
	src/analyse/checks/endings/kill_cause.c \
	src/analyse/checks/endings/kill_cause.h \
	src/analyse/checks/endings/killed.c \
	src/analyse/checks/endings/last_samples.c \
	src/analyse/checks/endings/last_samples.h \
	src/analyse/checks/endings/mpi_error.c \
	src/analyse/checks/endings/mpi_error.h \
	src/analyse/checks/endings/returned_error.c \
	src/analyse/checks/endings/silent.c
