libanalyse_a_SOURCES += \
	src/analyse/transports/routes.c \
	src/analyse/transports/routes.h
