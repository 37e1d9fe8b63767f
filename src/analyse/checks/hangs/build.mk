libanalyse_a_SOURCES += \
	src/analyse/checks/hangs/deadlock.c \
	src/analyse/checks/hangs/deadlock.h \
	src/analyse/checks/hangs/describe.c \
	src/analyse/checks/hangs/describe.h \
	src/analyse/checks/hangs/hangs.c \
	src/analyse/checks/hangs/likely_cause.c \
	src/analyse/checks/hangs/likely_cause.h \
	src/analyse/checks/hangs/mixed_kinds.c \
	src/analyse/checks/hangs/mixed_kinds.h \
	src/analyse/checks/hangs/near_miss.c \
	src/analyse/checks/hangs/near_miss.h \
	src/analyse/checks/hangs/needed_buffering.c \
	src/analyse/checks/hangs/network.c \
	src/analyse/checks/hangs/network.h \
	src/analyse/checks/hangs/straggler.c \
	src/analyse/checks/hangs/straggler.h \
	src/analyse/checks/hangs/undecided.c \
	src/analyse/checks/hangs/undecided.h \
	src/analyse/checks/hangs/wildcards.c \
	src/analyse/checks/hangs/wildcards.h
