libanalyse_a_SOURCES += \
	src/analyse/checks/variables/buffer_gone.c \
	src/analyse/checks/variables/buffer_variable.c \
	src/analyse/checks/variables/describe.c \
	src/analyse/checks/variables/describe.h \
	src/analyse/checks/variables/misfit.c \
	src/analyse/checks/variables/misfit.h \
	src/analyse/checks/variables/sides.c \
	src/analyse/checks/variables/sides.h \
	src/analyse/checks/variables/verdict.c \
	src/analyse/checks/variables/verdict.h
