libanalyse_a_SOURCES += \
	src/analyse/summary/chains.c \
	src/analyse/summary/chains.h \
	src/analyse/summary/dependencies.c \
	src/analyse/summary/dependencies.h \
	src/analyse/summary/emit.c \
	src/analyse/summary/fabric.c \
	src/analyse/summary/fabric.h \
	src/analyse/summary/late_returns.c \
	src/analyse/summary/late_returns.h \
	src/analyse/summary/path.c \
	src/analyse/summary/path.h \
	src/analyse/summary/summary.c \
	src/analyse/summary/summary.h \
	src/analyse/summary/totals.c \
	src/analyse/summary/totals.h \
	src/analyse/summary/unfinished.c \
	src/analyse/summary/unfinished.h \
	src/analyse/summary/wait_sums.h
