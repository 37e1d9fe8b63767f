runs_tests = \
	tests/runs/clean.bats \
	tests/runs/latest.bats \
	tests/runs/launchers.bats \
	tests/runs/start.bats

TESTS += $(runs_tests)
EXTRA_DIST += \
	$(runs_tests) \
	tests/runs/common.bash \
	tests/runs/linked_gasnet.c \
	tests/runs/sample_runs.py \
	tests/runs/sleeps.c
