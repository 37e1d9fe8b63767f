record_tests = \
	tests/record/bounds.bats \
	tests/record/format.bats \
	tests/record/fuzz.bats \
	tests/record/lines.bats \
	tests/record/names.bats \
	tests/record/sanitized.bats \
	tests/record/weather.bats
TESTS += $(record_tests)
EXTRA_DIST += \
	$(record_tests) \
	tests/record/format-1 \
	tests/record/format-2 \
	tests/record/fuzz_reader.c \
	tests/record/last_thread.c \
	tests/record/named.c \
	tests/record/namesakes.c \
	tests/record/make_sample.bash \
	tests/record/pack_journal.py \
	tests/record/sample.c \
	tests/record/sends.bash \
	tests/record/sends.c
