TESTS += tests/applications/lammps.bats tests/applications/one_library.bats

EXTRA_DIST += \
	tests/applications/counter.c \
	tests/applications/lammps.bats \
	tests/applications/one_library.bats
