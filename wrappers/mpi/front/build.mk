lib_libfitrace_so_SOURCES += \
	wrappers/mpi/front/abi.c \
	wrappers/mpi/front/abi.h \
	wrappers/mpi/front/by_handle.c \
	wrappers/mpi/front/front.c \
	wrappers/mpi/front/slots.c \
	wrappers/mpi/front/slots.h \
	wrappers/mpi/front/trampolines.S
