diagnose_tests = \
	tests/diagnose/failures.bats \
	tests/diagnose/faults.bats \
	tests/diagnose/generated.bats \
	tests/diagnose/hangs.bats \
	tests/diagnose/partial.bats \
	tests/diagnose/paths.bats \
	tests/diagnose/variables.bats \
	tests/diagnose/verdict.bats

TESTS += $(diagnose_tests)

# A folder of cases is distributed whole.
EXTRA_DIST += \
	$(diagnose_tests) \
	tests/diagnose/backlog.c \
	tests/diagnose/case.h \
	tests/diagnose/cases.bash \
	tests/diagnose/cases.py \
	tests/diagnose/faults \
	tests/diagnose/habits.c \
	tests/diagnose/layouts.c \
	tests/diagnose/libraries \
	tests/diagnose/one_helper.c \
	tests/diagnose/overtaking.c \
	tests/diagnose/patient.c \
	tests/diagnose/steps.c \
	tests/diagnose/turns.h \
	tests/diagnose/variable_faults.py \
	tests/diagnose/variables \
	tests/diagnose/crowd.c \
	tests/diagnose/errors_on_one_line.c \
	tests/diagnose/freed_in_gap.c \
	tests/diagnose/generate.py \
	tests/diagnose/misuses.py \
	tests/diagnose/hangs \
	tests/diagnose/late_hang.c \
	tests/diagnose/long_run.c \
	tests/diagnose/failures
