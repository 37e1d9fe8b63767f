TESTS += tests/stacks/busy.bats tests/stacks/stacks.bats

EXTRA_DIST += \
	tests/stacks/busy.bats \
	tests/stacks/common.bash \
	tests/stacks/places.c \
	tests/stacks/places.f90 \
	tests/stacks/places.py \
	tests/stacks/signal_stack.c \
	tests/stacks/stacks.bats \
	tests/stacks/undisturbed.c
