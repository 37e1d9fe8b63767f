libanalyse_a_SOURCES += \
	src/analyse/diagnose/diagnose.c \
	src/analyse/diagnose/diagnose.h \
	src/analyse/diagnose/failed_command.c \
	src/analyse/diagnose/failed_command.h \
	src/analyse/diagnose/kinds.c \
	src/analyse/diagnose/kinds.h \
	src/analyse/diagnose/suppressions.c \
	src/analyse/diagnose/suppressions.h \
	src/analyse/diagnose/verdict.c \
	src/analyse/diagnose/verdict.h
