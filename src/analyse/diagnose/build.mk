libanalyse_a_SOURCES += \
	src/analyse/diagnose/diagnose.c \
	src/analyse/diagnose/diagnose.h \
	src/analyse/diagnose/failed_command.c \
	src/analyse/diagnose/failed_command.h
