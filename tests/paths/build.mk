TESTS += tests/paths/paths.bats

EXTRA_DIST += \
	tests/paths/many.c \
	tests/paths/paths.bats \
	tests/paths/plugin.c \
	tests/paths/routes.cc
