libanalyse_a_SOURCES += \
	src/analyse/checks/endings/backlog.c \
	src/analyse/checks/endings/backlog.h \
	src/analyse/checks/endings/backtrace.c \
	src/analyse/checks/endings/backtrace.h \
	src/analyse/checks/endings/failures.c \
	src/analyse/checks/endings/killed.c \
	src/analyse/checks/endings/returned_errors.c \
	src/analyse/checks/endings/silent.c \
	src/analyse/checks/endings/statuses.c
