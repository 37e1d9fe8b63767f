diagnose_tests = \
	tests/diagnose/failures.bats \
	tests/diagnose/faults.bats \
	tests/diagnose/hangs.bats

TESTS += $(diagnose_tests)

# A folder of cases is distributed whole.
EXTRA_DIST += \
	$(diagnose_tests) \
	tests/diagnose/case.h \
	tests/diagnose/cases.bash \
	tests/diagnose/cases.py \
	tests/diagnose/faults \
	tests/diagnose/habits.c \
	tests/diagnose/steps.c \
	tests/diagnose/hangs \
	tests/diagnose/failures
