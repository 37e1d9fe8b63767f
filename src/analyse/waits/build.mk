libanalyse_a_SOURCES += \
	src/analyse/waits/build.c \
	src/analyse/waits/build.h \
	src/analyse/waits/collectives.c \
	src/analyse/waits/collectives.h \
	src/analyse/waits/deliveries.c \
	src/analyse/waits/deliveries.h \
	src/analyse/waits/epochs.c \
	src/analyse/waits/epochs.h \
	src/analyse/waits/graph.c \
	src/analyse/waits/graph.h \
	src/analyse/waits/messages.c \
	src/analyse/waits/messages.h \
	src/analyse/waits/one_sided.c \
	src/analyse/waits/one_sided.h \
	src/analyse/waits/stall.c \
	src/analyse/waits/stall.h \
	src/analyse/waits/waits.c \
	src/analyse/waits/waits.h
