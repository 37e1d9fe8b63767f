liveness_tests = \
	tests/liveness/collect.bats \
	tests/liveness/living.bats \
	tests/liveness/server.bats

TESTS += $(liveness_tests)
EXTRA_DIST += \
	$(liveness_tests) \
	tests/liveness/common.bash \
	tests/liveness/file_server.c
