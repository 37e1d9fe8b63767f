bin_fitrace_SOURCES += \
	src/analyse/diagnose/backlog.c \
	src/analyse/diagnose/backlog.h \
	src/analyse/diagnose/backtrace.c \
	src/analyse/diagnose/backtrace.h \
	src/analyse/diagnose/check.h \
	src/analyse/diagnose/diagnose.c \
	src/analyse/diagnose/diagnose.h \
	src/analyse/diagnose/errors.c \
	src/analyse/diagnose/errors.h \
	src/analyse/diagnose/failed_command.c \
	src/analyse/diagnose/failed_command.h \
	src/analyse/diagnose/failures.c \
	src/analyse/diagnose/fate.c \
	src/analyse/diagnose/fate.h \
	src/analyse/diagnose/finding.c \
	src/analyse/diagnose/finding.h \
	src/analyse/diagnose/killed.c \
	src/analyse/diagnose/returned_errors.c \
	src/analyse/diagnose/silent.c \
	src/analyse/diagnose/statuses.c \
	src/analyse/diagnose/words.c \
	src/analyse/diagnose/words.h \
	src/cli/diagnose.c
