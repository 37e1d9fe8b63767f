libanalyse_a_SOURCES += \
	src/analyse/diff/alike.c \
	src/analyse/diff/alike.h \
	src/analyse/diff/calls.c \
	src/analyse/diff/calls.h \
	src/analyse/diff/diff.c \
	src/analyse/diff/diff.h \
	src/analyse/diff/endings.c \
	src/analyse/diff/endings.h \
	src/analyse/diff/pair.c \
	src/analyse/diff/pair.h \
	src/analyse/diff/setup.c \
	src/analyse/diff/setup.h
