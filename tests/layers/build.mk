layers_tests = \
	tests/layers/tables.bats \
	tests/layers/toy.bats
TESTS += $(layers_tests)
EXTRA_DIST += \
	$(layers_tests) \
	tests/layers/boxes.c \
	tests/layers/optional.c \
	tests/layers/toy.c \
	tests/layers/toy.h \
	tests/layers/toy/build.mk \
	tests/layers/toy/spec/toy.spec
