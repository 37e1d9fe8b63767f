# BENCH holds rows and options: make bench BENCH='send poll --rounds 9'
.PHONY: bench
bench: all
	@TEST_BUILD='$(abs_builddir)' $(PYTHON) -B $(srcdir)/tests/bench/bench.py $(BENCH)

TESTS += tests/bench/bench.bats

EXTRA_DIST += \
	tests/bench/bench.bats \
	tests/bench/bench.py \
	tests/bench/calls.c \
	tests/bench/fortran_send.f90 \
	tests/bench/growing.c \
	tests/bench/growth.py \
	tests/bench/jobs.py \
	tests/bench/pending.c \
	tests/bench/pingpong.py \
	tests/bench/reading.py \
	tests/bench/recording.py \
	tests/bench/results.py \
	tests/bench/standin_mpi.c \
	tests/bench/stencil.c \
	tests/bench/transfers.c \
	tests/bench/ucx_transfers.c
