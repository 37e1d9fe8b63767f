TESTS += tests/check/check.bats
EXTRA_DIST += \
	tests/check/check.bats \
	tests/check/common.h \
	tests/check/faults.cc \
	tests/check/faults.f90 \
	tests/check/faults.py \
	tests/check/forbid.c \
	tests/check/habits.c \
	tests/check/heap.c \
	tests/check/loads.c \
	tests/check/marks.py \
	tests/check/races.c \
	tests/check/window.c
