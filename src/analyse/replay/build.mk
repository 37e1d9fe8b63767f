libanalyse_a_SOURCES += \
	src/analyse/replay/calls.c \
	src/analyse/replay/catalog.c \
	src/analyse/replay/catalog.h \
	src/analyse/replay/collectives.c \
	src/analyse/replay/engine.h \
	src/analyse/replay/gaps.c \
	src/analyse/replay/handles.c \
	src/analyse/replay/leftovers.c \
	src/analyse/replay/messages.c \
	src/analyse/replay/ops.c \
	src/analyse/replay/overtaking.c \
	src/analyse/replay/pending.h \
	src/analyse/replay/reconcile.c \
	src/analyse/replay/replay.c \
	src/analyse/replay/replay.h \
	src/analyse/replay/request_sets.c \
	src/analyse/replay/requests.c \
	src/analyse/replay/schedule.c \
	src/analyse/replay/sources.c \
	src/analyse/replay/sources.h \
	src/analyse/replay/worlds.c
