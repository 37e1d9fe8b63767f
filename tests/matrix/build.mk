TESTS += tests/matrix/matrix.bats

EXTRA_DIST += \
	tests/matrix/job.c \
	tests/matrix/job.cc \
	tests/matrix/job.f90 \
	tests/matrix/job.py \
	tests/matrix/matrix.bats \
	tests/matrix/petsc.c
