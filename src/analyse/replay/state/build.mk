libanalyse_a_SOURCES += \
	src/analyse/replay/state/comms.c \
	src/analyse/replay/state/comms.h \
	src/analyse/replay/state/op_index.c \
	src/analyse/replay/state/op_index.h \
	src/analyse/replay/state/ops.c \
	src/analyse/replay/state/ops.h \
	src/analyse/replay/state/overtaking.c \
	src/analyse/replay/state/overtaking.h \
	src/analyse/replay/state/state.h \
	src/analyse/replay/state/tasks.c \
	src/analyse/replay/state/tasks.h
