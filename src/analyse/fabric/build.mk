bin_fitrace_SOURCES += \
	src/analyse/fabric/busy_close.c \
	src/analyse/fabric/calls.c \
	src/analyse/fabric/calls.h \
	src/analyse/fabric/completion_error.c \
	src/analyse/fabric/endpoints.c \
	src/analyse/fabric/endpoints.h \
	src/analyse/fabric/explain.c \
	src/analyse/fabric/explain.h \
	src/analyse/fabric/last_calls.c \
	src/analyse/fabric/no_provider.c \
	src/analyse/fabric/peers.c \
	src/analyse/fabric/peers.h \
	src/analyse/fabric/providers.c \
	src/analyse/fabric/retry_storm.c
