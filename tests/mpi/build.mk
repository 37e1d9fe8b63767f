mpi_tests = \
	tests/mpi/arguments.bats \
	tests/mpi/coverage.bats \
	tests/mpi/handles.bats

TESTS += $(mpi_tests)
EXTRA_DIST += \
	$(mpi_tests) \
	tests/mpi/collectives.c \
	tests/mpi/cycles.c \
	tests/mpi/invalid.c \
	tests/mpi/kinds.c \
	tests/mpi/messages.c \
	tests/mpi/objects.c \
	tests/mpi/polls.c \
	tests/mpi/sessions.c \
	tests/mpi/spawn.c \
	tests/mpi/threads.c
