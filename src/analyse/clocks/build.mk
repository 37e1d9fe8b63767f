libanalyse_a_SOURCES += \
	src/analyse/clocks/clocks.c \
	src/analyse/clocks/clocks.h \
	src/analyse/clocks/solve.c \
	src/analyse/clocks/solve.h
