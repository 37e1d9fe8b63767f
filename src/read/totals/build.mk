libread_a_SOURCES += \
	src/read/totals/adder.c \
	src/read/totals/adder.h \
	src/read/totals/peers.c \
	src/read/totals/peers.h \
	src/read/totals/totals.c \
	src/read/totals/totals.h
