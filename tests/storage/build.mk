storage_tests = \
	tests/storage/address_space.bats \
	tests/storage/budget.bats \
	tests/storage/files.bats \
	tests/storage/sites.bats \
	tests/storage/totals.bats
TESTS += $(storage_tests)
EXTRA_DIST += \
	$(storage_tests) \
	tests/storage/address_space.c \
	tests/storage/disk.bash \
	tests/storage/flood.c \
	tests/storage/long_run.c \
	tests/storage/shared_memory.c \
	tests/storage/sites.py \
	tests/storage/thread_local.c \
	tests/storage/threads.c
