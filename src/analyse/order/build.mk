libanalyse_a_SOURCES += \
	src/analyse/order/clock.c \
	src/analyse/order/clock.h \
	src/analyse/order/doubts.c \
	src/analyse/order/doubts.h \
	src/analyse/order/order.c \
	src/analyse/order/order.h \
	src/analyse/order/state.h
