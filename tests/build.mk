# Every test speaks TAP: bats files, and cmocka programs with one group each.
tap_driver = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_EXTENSIONS = .bats
LOG_DRIVER = $(tap_driver)
BATS_LOG_DRIVER = $(tap_driver)
BATS_LOG_COMPILER = bats
AM_BATS_LOG_FLAGS = --tap --timing --print-output-on-failure
AM_TESTS_ENVIRONMENT = \
	export TEST_BUILD='$(abs_builddir)' TEST_SOURCE='$(abs_srcdir)' CMOCKA_MESSAGE_OUTPUT=TAP;

TESTS += tests/harness/stacks.bats

EXTRA_DIST += \
	tests/harness/compile.bash \
	tests/harness/hello.c \
	tests/harness/stacks.bash \
	tests/harness/stacks.bats \
	tests/harness/traces.py \
	tests/helpers.bash

include tests/applications/build.mk
include tests/install/build.mk
include tests/paths/build.mk

# The cmocka programs alone, for builds that cannot run MPI jobs.
.PHONY: check-unit
check-unit: lib/fitrace/live.so
	$(MAKE) $(AM_MAKEFLAGS) check-TESTS TESTS='$(filter $(check_PROGRAMS),$(TESTS))'

clean-local:
	rm -rf bench demo test-programs

EXTRA_DIST += \
	.ci/run \
	.clang-format \
	.clang-tidy \
	.flake8 \
	.mypy.ini \
	.shellcheckrc \
	dev \
	tests/lint/lint
