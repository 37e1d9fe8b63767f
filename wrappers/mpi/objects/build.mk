mpi_backend_sources += \
	wrappers/mpi/objects/datatype.c \
	wrappers/mpi/objects/datatype.h \
	wrappers/mpi/objects/file.c \
	wrappers/mpi/objects/file.h \
	wrappers/mpi/objects/handles.c \
	wrappers/mpi/objects/handles.h \
	wrappers/mpi/objects/kind.h \
	wrappers/mpi/objects/objects.c \
	wrappers/mpi/objects/objects.h \
	wrappers/mpi/objects/window.c \
	wrappers/mpi/objects/window.h
