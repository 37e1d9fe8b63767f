crash_tests = \
	tests/crash/crash.bats \
	tests/crash/errors.bats \
	tests/crash/handlers.bats \
	tests/crash/stall.bats \
	tests/crash/weather.bats \
	tests/crash/weather_openmpi.bats

TESTS += $(crash_tests)

EXTRA_DIST += \
	$(crash_tests) \
	tests/crash/asks_early.c \
	tests/crash/common.bash \
	tests/crash/errors.c \
	tests/crash/fail.c \
	tests/crash/fail.f90 \
	tests/crash/handlers.c \
	tests/crash/ignored.c \
	tests/crash/requests.c \
	tests/crash/sleep.c \
	tests/crash/solver.c \
	tests/crash/stall.c \
	tests/crash/throw.cc \
	tests/crash/weather.c
