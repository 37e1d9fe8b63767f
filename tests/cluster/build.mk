cluster_tests = \
	tests/cluster/clocks.bats \
	tests/cluster/folders.bats \
	tests/cluster/hosts.bats \
	tests/cluster/ranks.bats \
	tests/cluster/run.bats \
	tests/cluster/settings.bats \
	tests/cluster/slurm.bats

TESTS += $(cluster_tests)
EXTRA_DIST += \
	$(cluster_tests) \
	tests/cluster/common.bash \
	tests/cluster/helper.c \
	tests/cluster/rehost.py \
	tests/cluster/signals.c \
	tests/cluster/standin_runtimes.c \
	tests/cluster/steps.c \
	tests/cluster/testbed.bash \
	tests/cluster/testbed.sh

if HAVE_CMOCKA
check_PROGRAMS += tests/cluster/options_test
TESTS += tests/cluster/options_test
endif
tests_cluster_options_test_SOURCES = tests/cluster/options_test.c
tests_cluster_options_test_LDADD = libcommon.a $(CMOCKA_LIBS)
