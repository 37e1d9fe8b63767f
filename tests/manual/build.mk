TESTS += tests/manual/manual.bats
EXTRA_DIST += tests/manual/manual.bats tests/manual/pages.py tests/manual/transcript.py
