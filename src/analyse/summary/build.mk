bin_fitrace_SOURCES += \
	src/analyse/summary/catalog.c src/analyse/summary/catalog.h \
	src/analyse/summary/dependencies.c src/analyse/summary/dependencies.h \
	src/analyse/summary/emit.c \
	src/analyse/summary/entry.h \
	src/analyse/summary/fabric.c src/analyse/summary/fabric.h \
	src/analyse/summary/negotiated.c src/analyse/summary/negotiated.h \
	src/analyse/summary/path.c src/analyse/summary/path.h \
	src/analyse/summary/sources.c src/analyse/summary/sources.h \
	src/analyse/summary/summary.c src/analyse/summary/summary.h

include src/analyse/diff/build.mk
