libanalyse_a_SOURCES += \
	src/analyse/checks/hangs/buffering.c \
	src/analyse/checks/hangs/causes.c \
	src/analyse/checks/hangs/causes.h \
	src/analyse/checks/hangs/deadlock.c \
	src/analyse/checks/hangs/deliveries.c \
	src/analyse/checks/hangs/deliveries.h \
	src/analyse/checks/hangs/hangs.c \
	src/analyse/checks/hangs/near_miss.c \
	src/analyse/checks/hangs/near_miss.h \
	src/analyse/checks/hangs/network.c \
	src/analyse/checks/hangs/report.h \
	src/analyse/checks/hangs/straggler.c \
	src/analyse/checks/hangs/telling.c \
	src/analyse/checks/hangs/wildcards.c \
	src/analyse/checks/hangs/wildcards.h
