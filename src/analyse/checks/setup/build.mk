libanalyse_a_SOURCES += \
	src/analyse/checks/setup/crowding.c \
	src/analyse/checks/setup/differences.c \
	src/analyse/checks/setup/launcher_mismatch.c \
	src/analyse/checks/setup/launcher_mismatch.h \
	src/analyse/checks/setup/partial.c \
	src/analyse/checks/setup/providers.c
