languages_tests = \
	tests/languages/cxx.bats \
	tests/languages/fortran.bats \
	tests/languages/loading.bats \
	tests/languages/nesting.bats \
	tests/languages/python.bats \
	tests/languages/python_frames.bats

TESTS += $(languages_tests)
EXTRA_DIST += \
	$(languages_tests) \
	tests/languages/around.c \
	tests/languages/bindings.F90 \
	tests/languages/callbacks.f90 \
	tests/languages/classes.cc \
	tests/languages/embeds.c \
	tests/languages/frames.py \
	tests/languages/job.py \
	tests/languages/languages.bash \
	tests/languages/lines.f90 \
	tests/languages/namespace.c \
	tests/languages/nested.c \
	tests/languages/objects.cc \
	tests/languages/other_mpi.c \
	tests/languages/pair.c \
	tests/languages/plugin.c \
	tests/languages/probe.c \
	tests/languages/raises.py \
	tests/languages/throws.cc \
	tests/languages/tool.c
