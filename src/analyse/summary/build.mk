bin_fitrace_SOURCES += \
	src/analyse/summary/catalog.c src/analyse/summary/catalog.h \
	src/analyse/summary/sources.c src/analyse/summary/sources.h
