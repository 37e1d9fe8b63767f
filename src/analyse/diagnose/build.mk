libanalyse_a_SOURCES += \
	src/analyse/diagnose/check.h \
	src/analyse/diagnose/diagnose.c \
	src/analyse/diagnose/diagnose.h \
	src/analyse/diagnose/errors.c \
	src/analyse/diagnose/errors.h \
	src/analyse/diagnose/failed_command.c \
	src/analyse/diagnose/failed_command.h \
	src/analyse/diagnose/finding.c \
	src/analyse/diagnose/finding.h \
	src/analyse/diagnose/outcome.c \
	src/analyse/diagnose/outcome.h \
	src/analyse/diagnose/phrases.c \
	src/analyse/diagnose/phrases.h
