behaviour_tests = \
	tests/behaviour/abi.bats \
	tests/behaviour/errors.bats \
	tests/behaviour/info.bats \
	tests/behaviour/loading.bats

TESTS += $(behaviour_tests)
EXTRA_DIST += \
	$(behaviour_tests) \
	tests/behaviour/bystander.c \
	tests/behaviour/failing.c \
	tests/behaviour/hints.c \
	tests/behaviour/host.c \
	tests/behaviour/loading.c \
	tests/behaviour/ranks.c \
	tests/behaviour/translator.c \
	tests/behaviour/weak.c
