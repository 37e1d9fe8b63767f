bin_fitrace_SOURCES += \
	src/analyse/faults/arguments.c \
	src/analyse/faults/buffers.c \
	src/analyse/faults/buffers.h \
	src/analyse/faults/collectives.c \
	src/analyse/faults/crossed.c \
	src/analyse/faults/crowding.c \
	src/analyse/faults/differences.c \
	src/analyse/faults/early_ready.c \
	src/analyse/faults/exhaustion.c \
	src/analyse/faults/faults.c \
	src/analyse/faults/faults.h \
	src/analyse/faults/leaks.c \
	src/analyse/faults/messages.c \
	src/analyse/faults/neighbours.c \
	src/analyse/faults/objections.c \
	src/analyse/faults/objections.h \
	src/analyse/faults/overlap.c \
	src/analyse/faults/partial.c \
	src/analyse/faults/rma_epochs.c \
	src/analyse/faults/rma_overlap.c \
	src/analyse/faults/rma_targets.c \
	src/analyse/faults/shares.c \
	src/analyse/faults/shares.h \
	src/analyse/faults/spans.c \
	src/analyse/faults/spans.h \
	src/analyse/faults/uncompleted.c \
	src/analyse/faults/unreceived.c
