# Tests of the analyses on synthetic jobs: see job.h. Each program has three lines below.
job_libraries = tests/analyse/libjob.a $(unit_libraries) -lm
analyse_tests =

analyse_tests += tests/analyse/endings_test
tests_analyse_endings_test_SOURCES = tests/analyse/endings_test.c
tests_analyse_endings_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/fabric_test
tests_analyse_fabric_test_SOURCES = tests/analyse/fabric_test.c
tests_analyse_fabric_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/transports_test
tests_analyse_transports_test_SOURCES = tests/analyse/transports_test.c
tests_analyse_transports_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/setup_test
tests_analyse_setup_test_SOURCES = tests/analyse/setup_test.c
tests_analyse_setup_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/replay_test
tests_analyse_replay_test_SOURCES = tests/analyse/replay_test.c tests/analyse/mpi_job.h
tests_analyse_replay_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/matching_test
tests_analyse_matching_test_SOURCES = tests/analyse/matching_test.c tests/analyse/mpi_job.h
tests_analyse_matching_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/job_test
tests_analyse_job_test_SOURCES = tests/analyse/job_test.c
tests_analyse_job_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/hangs_test
tests_analyse_hangs_test_SOURCES = tests/analyse/hangs_test.c tests/analyse/mpi_job.h
tests_analyse_hangs_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/messages_test
tests_analyse_messages_test_SOURCES = tests/analyse/messages_test.c tests/analyse/mpi_job.h
tests_analyse_messages_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/collectives_test
tests_analyse_collectives_test_SOURCES = tests/analyse/collectives_test.c tests/analyse/mpi_job.h
tests_analyse_collectives_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/one_sided_test
tests_analyse_one_sided_test_SOURCES = tests/analyse/one_sided_test.c tests/analyse/mpi_job.h
tests_analyse_one_sided_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/order_test
tests_analyse_order_test_SOURCES = tests/analyse/order_test.c tests/analyse/mpi_job.h
tests_analyse_order_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/races_test
tests_analyse_races_test_SOURCES = tests/analyse/races_test.c tests/analyse/mpi_job.h
tests_analyse_races_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/leaks_test
tests_analyse_leaks_test_SOURCES = tests/analyse/leaks_test.c tests/analyse/mpi_job.h
tests_analyse_leaks_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/misuse_test
tests_analyse_misuse_test_SOURCES = tests/analyse/misuse_test.c tests/analyse/mpi_job.h
tests_analyse_misuse_test_LDADD = $(job_libraries)

analyse_tests += tests/analyse/graph_test
tests_analyse_graph_test_SOURCES = tests/analyse/graph_test.c
tests_analyse_graph_test_LDADD = $(unit_libraries)

if HAVE_CMOCKA
check_LIBRARIES = tests/analyse/libjob.a
check_PROGRAMS += $(analyse_tests)
TESTS += $(analyse_tests)
endif

tests_analyse_libjob_a_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests/analyse
tests_analyse_libjob_a_SOURCES = \
	tests/analyse/descriptors.h \
	tests/analyse/job.c \
	tests/analyse/job.h \
	tests/analyse/journal.c \
	tests/analyse/journal.h \
	tests/analyse/mpi_defaults.c \
	tests/analyse/mpi_defaults.h \
	tests/analyse/words.c \
	tests/analyse/words.h
nodist_tests_analyse_libjob_a_SOURCES = tests/analyse/descriptors.c

tests/analyse/descriptors.c: tests/analyse/descriptors.py $(layers)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(PYTHON) -B $< $(dir $(filter %.inc,$^)) >$@.new && mv $@.new $@

CLEANFILES += tests/analyse/descriptors.c
EXTRA_DIST += tests/analyse/.clang-format tests/analyse/.clang-tidy tests/analyse/descriptors.py
