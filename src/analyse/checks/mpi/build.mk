libanalyse_a_SOURCES += \
	src/analyse/checks/mpi/buffer_overlap.c \
	src/analyse/checks/mpi/collective_mismatch.c \
	src/analyse/checks/mpi/collective_order.c \
	src/analyse/checks/mpi/early_ready_send.c \
	src/analyse/checks/mpi/handle_exhaustion.c \
	src/analyse/checks/mpi/handle_leak.c \
	src/analyse/checks/mpi/invalid_argument.c \
	src/analyse/checks/mpi/message_mismatch.c \
	src/analyse/checks/mpi/neighbour_mismatch.c \
	src/analyse/checks/mpi/request_leak.c \
	src/analyse/checks/mpi/rma_buffer_overlap.c \
	src/analyse/checks/mpi/rma_sync.c \
	src/analyse/checks/mpi/rma_target_mismatch.c \
	src/analyse/checks/mpi/thread_level.c \
	src/analyse/checks/mpi/unmatched_message.c

include src/analyse/checks/mpi/common/build.mk
