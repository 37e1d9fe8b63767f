bin_fitrace_SOURCES += \
	src/analyse/datatype.c \
	src/analyse/datatype.h \
	src/analyse/intmap.c \
	src/analyse/intmap.h \
	src/analyse/layout.c \
	src/analyse/layout.h \
	src/analyse/match.h \
	src/analyse/pending.h \
	src/analyse/replay/calls.c \
	src/analyse/replay/collectives.c \
	src/analyse/replay/engine.h \
	src/analyse/replay/gaps.c \
	src/analyse/replay/handles.c \
	src/analyse/replay/leftovers.c \
	src/analyse/replay/messages.c \
	src/analyse/replay/ops.c \
	src/analyse/replay/reconcile.c \
	src/analyse/replay/replay.c \
	src/analyse/replay/requests.c \
	src/analyse/replay/schedule.c \
	src/analyse/shape.c \
	src/analyse/shape.h
