libanalyse_a_SOURCES += \
	src/analyse/roles/shape.c \
	src/analyse/roles/shape.h
