fabric_tests = \
	tests/fabric/decoding.bats \
	tests/fabric/diagnose.bats \
	tests/fabric/loading.bats \
	tests/fabric/objects.bats \
	tests/fabric/programs.bats \
	tests/fabric/transfers.bats

TESTS += $(fabric_tests)
EXTRA_DIST += $(fabric_tests) \
	tests/fabric/against_headers.py \
	tests/fabric/against_tostr.py \
	tests/fabric/common.bash \
	tests/fabric/faults.c \
	tests/fabric/habits.c \
	tests/fabric/linked.c \
	tests/fabric/loading.c \
	tests/fabric/net.h \
	tests/fabric/objects.c \
	tests/fabric/oracle.c \
	tests/fabric/ping.c \
	tests/fabric/plugin.c \
	tests/fabric/standin.c \
	tests/fabric/transfers.c
