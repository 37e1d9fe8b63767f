bin_fitrace_SOURCES += \
	src/analyse/hangs/buffering.c \
	src/analyse/hangs/building.h \
	src/analyse/hangs/causes.c \
	src/analyse/hangs/causes.h \
	src/analyse/hangs/deadlock.c \
	src/analyse/hangs/deliveries.c \
	src/analyse/hangs/deliveries.h \
	src/analyse/hangs/epochs.c \
	src/analyse/hangs/epochs.h \
	src/analyse/hangs/gatherings.c \
	src/analyse/hangs/graph.c \
	src/analyse/hangs/graph.h \
	src/analyse/hangs/hangs.c \
	src/analyse/hangs/near_miss.c \
	src/analyse/hangs/near_miss.h \
	src/analyse/hangs/network.c \
	src/analyse/hangs/one_sided.c \
	src/analyse/hangs/report.h \
	src/analyse/hangs/stall.c \
	src/analyse/hangs/stall.h \
	src/analyse/hangs/straggler.c \
	src/analyse/hangs/telling.c \
	src/analyse/hangs/waits.c \
	src/analyse/hangs/waits.h \
	src/analyse/hangs/wildcards.c \
	src/analyse/hangs/wildcards.h
