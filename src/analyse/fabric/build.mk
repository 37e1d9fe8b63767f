libanalyse_a_SOURCES += \
	src/analyse/fabric/handle_key.h \
	src/analyse/fabric/negotiated.c \
	src/analyse/fabric/negotiated.h \
	src/analyse/fabric/peers.c \
	src/analyse/fabric/peers.h
