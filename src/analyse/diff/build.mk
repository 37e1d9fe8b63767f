libanalyse_a_SOURCES += \
	src/analyse/diff/alike.c \
	src/analyse/diff/alike.h \
	src/analyse/diff/binaries.c \
	src/analyse/diff/binaries.h \
	src/analyse/diff/calls.c \
	src/analyse/diff/calls.h \
	src/analyse/diff/diff.c \
	src/analyse/diff/diff.h \
	src/analyse/diff/endings.c \
	src/analyse/diff/endings.h \
	src/analyse/diff/pair.c \
	src/analyse/diff/pair.h \
	src/analyse/diff/setup.c \
	src/analyse/diff/setup.h \
	src/analyse/diff/time_notes.c \
	src/analyse/diff/time_notes.h \
	src/analyse/diff/times.c \
	src/analyse/diff/times.h \
	src/analyse/diff/timing.c \
	src/analyse/diff/timing.h
