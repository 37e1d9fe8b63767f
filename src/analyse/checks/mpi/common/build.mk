libanalyse_a_SOURCES += \
	src/analyse/checks/mpi/common/argument_rules.c \
	src/analyse/checks/mpi/common/argument_rules.h \
	src/analyse/checks/mpi/common/collective_data.c \
	src/analyse/checks/mpi/common/collective_data.h \
	src/analyse/checks/mpi/common/handle_rules.c \
	src/analyse/checks/mpi/common/handle_rules.h \
	src/analyse/checks/mpi/common/interval_tree.c \
	src/analyse/checks/mpi/common/interval_tree.h \
	src/analyse/checks/mpi/common/pending_buffers.c \
	src/analyse/checks/mpi/common/pending_buffers.h \
	src/analyse/checks/mpi/common/report.c \
	src/analyse/checks/mpi/common/report.h
