libanalyse_a_SOURCES += \
	src/analyse/checks/races/exposures.c \
	src/analyse/checks/races/exposures.h \
	src/analyse/checks/races/history.c \
	src/analyse/checks/races/history.h \
	src/analyse/checks/races/rivals.c \
	src/analyse/checks/races/rivals.h \
	src/analyse/checks/races/rma_race.c \
	src/analyse/checks/races/suspects.c \
	src/analyse/checks/races/suspects.h \
	src/analyse/checks/races/wildcard_race.c \
	src/analyse/checks/races/window_access.c \
	src/analyse/checks/races/window_access.h \
	src/analyse/checks/races/windows.c \
	src/analyse/checks/races/windows.h
