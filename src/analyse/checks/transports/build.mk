libanalyse_a_SOURCES += \
	src/analyse/checks/transports/endpoint_error.c \
	src/analyse/checks/transports/no_transport.c \
	src/analyse/checks/transports/settings.c \
	src/analyse/checks/transports/settings.h \
	src/analyse/checks/transports/slow_transport.c
