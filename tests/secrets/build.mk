if HAVE_CMOCKA
check_PROGRAMS += tests/secrets/secret_test
TESTS += tests/secrets/secret_test
endif
tests_secrets_secret_test_SOURCES = tests/secrets/secret_test.c
tests_secrets_secret_test_LDADD = libcommon.a $(CMOCKA_LIBS)

TESTS += tests/secrets/secrets.bats
EXTRA_DIST += tests/secrets/credentials.c tests/secrets/secrets.bats
