cli_tests = \
	tests/cli/diff.bats \
	tests/cli/export.bats \
	tests/cli/gate.bats \
	tests/cli/habits.bats \
	tests/cli/pack.bats \
	tests/cli/profile.bats \
	tests/cli/report.bats \
	tests/cli/summary.bats \
	tests/cli/yaml.bats
TESTS += $(cli_tests)

EXTRA_DIST += \
	$(cli_tests) \
	tests/cli/browser.py \
	tests/cli/callers.c \
	tests/cli/devtools.mjs \
	tests/cli/exchange.c \
	tests/cli/flawed.c \
	tests/cli/intercomm.c \
	tests/cli/phases.c \
	tests/cli/private.c \
	tests/cli/private.py \
	tests/cli/runs.bash \
	tests/cli/traffic.c
