libanalyse_a_SOURCES += \
	src/analyse/checks/fabric/busy_close.c \
	src/analyse/checks/fabric/calls.c \
	src/analyse/checks/fabric/calls.h \
	src/analyse/checks/fabric/completion_error.c \
	src/analyse/checks/fabric/endpoints.c \
	src/analyse/checks/fabric/endpoints.h \
	src/analyse/checks/fabric/explain.c \
	src/analyse/checks/fabric/explain.h \
	src/analyse/checks/fabric/last_calls.c \
	src/analyse/checks/fabric/no_provider.c \
	src/analyse/checks/fabric/retry_storm.c
