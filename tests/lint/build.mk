TESTS += tests/lint/dependencies.bats
EXTRA_DIST += tests/lint/dependencies.bats tests/lint/dependencies.py
