ucx_tests = \
	tests/ucx/calls.bats \
	tests/ucx/diagnose.bats
TESTS += $(ucx_tests)
EXTRA_DIST += \
	$(ucx_tests) \
	tests/ucx/against_headers.py \
	tests/ucx/common.bash \
	tests/ucx/exchange.c \
	tests/ucx/traffic.c
