unit_libraries = libanalyse.a libread.a libcommon.a $(LIBDW_LIBS) $(CMOCKA_LIBS)
unit_support = tests/unit/support.c tests/unit/support.h
# These two call the recorder in libfitrace.so itself, as a wrapper module does.
unit_recorder_flags = -Wl,-rpath,'$$ORIGIN/../../lib'

if HAVE_CMOCKA
unit_tests = tests/unit/journal_test tests/unit/handles_test tests/unit/emit_test
unit_tests += tests/unit/names_test
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)
endif

tests_unit_journal_test_SOURCES = \
	$(unit_support) tests/unit/journal_test.c tests/unit/model.c tests/unit/model.h
tests_unit_journal_test_LDFLAGS = $(unit_recorder_flags)
tests_unit_journal_test_LDADD = lib/libfitrace.so $(unit_libraries)

tests_unit_handles_test_SOURCES = $(unit_support) tests/unit/handles_test.c
tests_unit_handles_test_LDFLAGS = $(unit_recorder_flags)
tests_unit_handles_test_LDADD = lib/libfitrace.so $(unit_libraries)

tests_unit_emit_test_SOURCES = tests/unit/emit_test.c
tests_unit_emit_test_LDADD = $(unit_libraries)

tests_unit_names_test_SOURCES = tests/unit/names_test.c
tests_unit_names_test_LDADD = $(unit_libraries)

check_PROGRAMS += tests/unit/emit_script
tests_unit_emit_script_SOURCES = tests/unit/emit_script.c
tests_unit_emit_script_LDADD = libread.a libcommon.a -lm

TESTS += tests/unit/emit.bats
EXTRA_DIST += tests/unit/emit.bats tests/unit/emit_documents.py
