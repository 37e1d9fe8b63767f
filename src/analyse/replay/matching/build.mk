libanalyse_a_SOURCES += \
	src/analyse/replay/matching/channels.c \
	src/analyse/replay/matching/channels.h \
	src/analyse/replay/matching/collectives.c \
	src/analyse/replay/matching/collectives.h \
	src/analyse/replay/matching/held.c \
	src/analyse/replay/matching/held.h \
	src/analyse/replay/matching/leftovers.c \
	src/analyse/replay/matching/leftovers.h \
	src/analyse/replay/matching/messages.c \
	src/analyse/replay/matching/messages.h \
	src/analyse/replay/matching/progress.c \
	src/analyse/replay/matching/progress.h \
	src/analyse/replay/matching/queue.c \
	src/analyse/replay/matching/queue.h \
	src/analyse/replay/matching/reconcile.c \
	src/analyse/replay/matching/reconcile.h
