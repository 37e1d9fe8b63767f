libanalyse_a_SOURCES += \
	src/analyse/checks/setup/launcher_mismatch.c \
	src/analyse/checks/setup/launcher_mismatch.h \
	src/analyse/checks/setup/library_mismatch.c \
	src/analyse/checks/setup/oversubscription.c \
	src/analyse/checks/setup/partial_trace.c \
	src/analyse/checks/setup/provider_mismatch.c
