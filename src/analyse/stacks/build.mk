libanalyse_a_SOURCES += \
	src/analyse/stacks/activity.c \
	src/analyse/stacks/activity.h \
	src/analyse/stacks/describe.c \
	src/analyse/stacks/samples.c \
	src/analyse/stacks/samples.h \
	src/analyse/stacks/tree.c \
	src/analyse/stacks/tree.h \
	src/analyse/stacks/whereabouts.c \
	src/analyse/stacks/whereabouts.h
