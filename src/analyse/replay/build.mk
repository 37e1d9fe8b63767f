libanalyse_a_SOURCES += \
	src/analyse/replay/calls.c \
	src/analyse/replay/calls.h \
	src/analyse/replay/catalog.c \
	src/analyse/replay/catalog.h \
	src/analyse/replay/gaps.c \
	src/analyse/replay/gaps.h \
	src/analyse/replay/handles.c \
	src/analyse/replay/handles.h \
	src/analyse/replay/past.c \
	src/analyse/replay/past.h \
	src/analyse/replay/pending.h \
	src/analyse/replay/places.c \
	src/analyse/replay/places.h \
	src/analyse/replay/replay.c \
	src/analyse/replay/replay.h \
	src/analyse/replay/request_sets.c \
	src/analyse/replay/request_sets.h \
	src/analyse/replay/requests.c \
	src/analyse/replay/requests.h \
	src/analyse/replay/schedule.c \
	src/analyse/replay/schedule.h \
	src/analyse/replay/sources.c \
	src/analyse/replay/sources.h \
	src/analyse/replay/worlds.c \
	src/analyse/replay/worlds.h

include src/analyse/replay/matching/build.mk
include src/analyse/replay/state/build.mk
