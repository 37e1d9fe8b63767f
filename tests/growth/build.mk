growth_tests = \
	tests/growth/leaks.bats \
	tests/growth/loops.bats
TESTS += $(growth_tests)
EXTRA_DIST += \
	$(growth_tests) \
	tests/growth/arrays.c \
	tests/growth/forgotten_sends.c \
	tests/growth/paused_polls.c \
	tests/growth/queries.c \
	tests/growth/shared_arrays.c
