bin_fitrace_SOURCES += \
	src/analyse/fabric/peers.c \
	src/analyse/fabric/peers.h
