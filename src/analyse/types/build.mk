libanalyse_a_SOURCES += \
	src/analyse/types/datatype.c \
	src/analyse/types/datatype.h \
	src/analyse/types/layout.c \
	src/analyse/types/layout.h
