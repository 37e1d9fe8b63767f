install_tests = \
	tests/install/aarch64.bats \
	tests/install/install.bats \
	tests/install/portability.bats \
	tests/install/release.bats

TESTS += $(install_tests)
EXTRA_DIST += $(install_tests) tests/install/crashes.c tests/install/sysroot.sh tests/install/trees.bash
