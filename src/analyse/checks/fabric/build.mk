libanalyse_a_SOURCES += \
	src/analyse/checks/fabric/busy_close.c \
	src/analyse/checks/fabric/calls.c \
	src/analyse/checks/fabric/calls.h \
	src/analyse/checks/fabric/completion_error.c \
	src/analyse/checks/fabric/endpoints.c \
	src/analyse/checks/fabric/endpoints.h \
	src/analyse/checks/fabric/fabric_early_exit.c \
	src/analyse/checks/fabric/fabric_straggler.c \
	src/analyse/checks/fabric/no_provider.c \
	src/analyse/checks/fabric/no_provider_cause.c \
	src/analyse/checks/fabric/no_provider_cause.h \
	src/analyse/checks/fabric/retry_storm.c
