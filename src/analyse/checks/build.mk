libanalyse_a_SOURCES += \
	src/analyse/checks/table.c \
	src/analyse/checks/table.h

include src/analyse/checks/endings/build.mk
include src/analyse/checks/fabric/build.mk
include src/analyse/checks/hangs/build.mk
include src/analyse/checks/memory/build.mk
include src/analyse/checks/mpi/build.mk
include src/analyse/checks/races/build.mk
include src/analyse/checks/setup/build.mk
include src/analyse/checks/variables/build.mk
include src/analyse/checks/transports/build.mk
