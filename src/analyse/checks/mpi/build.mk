libanalyse_a_SOURCES += \
	src/analyse/checks/mpi/arguments.c \
	src/analyse/checks/mpi/buffers.c \
	src/analyse/checks/mpi/buffers.h \
	src/analyse/checks/mpi/collectives.c \
	src/analyse/checks/mpi/crossed.c \
	src/analyse/checks/mpi/early_ready.c \
	src/analyse/checks/mpi/exhaustion.c \
	src/analyse/checks/mpi/faults.c \
	src/analyse/checks/mpi/faults.h \
	src/analyse/checks/mpi/leaks.c \
	src/analyse/checks/mpi/messages.c \
	src/analyse/checks/mpi/neighbours.c \
	src/analyse/checks/mpi/objections.c \
	src/analyse/checks/mpi/objections.h \
	src/analyse/checks/mpi/overlap.c \
	src/analyse/checks/mpi/rma_epochs.c \
	src/analyse/checks/mpi/rma_overlap.c \
	src/analyse/checks/mpi/rma_targets.c \
	src/analyse/checks/mpi/shares.c \
	src/analyse/checks/mpi/shares.h \
	src/analyse/checks/mpi/spans.c \
	src/analyse/checks/mpi/spans.h \
	src/analyse/checks/mpi/uncompleted.c \
	src/analyse/checks/mpi/unreceived.c
