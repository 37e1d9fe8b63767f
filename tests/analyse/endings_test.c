/* How processes ended, and who failed first. Each faulty job has a sound or harmless twin. */
#include "job.h"

#define START "*: start parent_pid=99; MPI_Init"
#define FINISH "*: MPI_Finalize; exit 0"
#define SIGTERM_FROM(pid) "signal signal=SIGTERM fatal=true sender=" #pid
#define ABORT                                                                                      \
    "MPI_Abort code=7 at=a.c:9 unfinished; "                                                       \
    "error abort=true code=7 fatal=true function=MPI_Abort at=a.c:9"
#define BAD_SEND(fatal)                                                                            \
    "MPI_Send dest=99 at=a.c:9 unfinished; "                                                       \
    "error class=MPI_ERR_RANK fatal=" #fatal " function=MPI_Send at=a.c:9 message='no such rank'"

static void a_crash_is_named_and_the_rest_are_bystanders(void **state)
{
    (void)state;
    JOB(3, START,
        "0,2: MPI_Barrier at=a.c:20 unfinished",
        "1: crash signal=SIGSEGV address=0x0 code=SEGV_MAPERR backtrace=[halo.c:16 a.c:5]",
        "0,2: " SIGTERM_FROM(99));
    EXPECT(0, "error crash 1", "SIGSEGV at halo.c:16", "address was 0x0", "from a.c:5",
           "ranks 0 and 2 were then ended, in MPI_Barrier at a.c:20");
    EXPECT_FINDINGS(1);
    JOB(3, START, "*: MPI_Barrier", FINISH);
    EXPECT_FINDINGS(0);
}

static void crashes_on_one_line_are_one_finding(void **state)
{
    (void)state;
    JOB(3, START,
        "2: crash signal=SIGABRT backtrace=[libc.so.6:abort libc.so.6:__assert_fail a.c:5]",
        "0-1: crash signal=SIGFPE backtrace=[a.c:7]");
    EXPECT(0, "error crash 2", "SIGABRT at a.c:5: an assertion failed");
    EXPECT(1, "error crash 0 1", "2 times in all");
    EXPECT_FINDINGS(2);
}

static void a_fatal_error_is_a_cause_and_a_handled_one_is_a_note(void **state)
{
    (void)state;
    JOB(2, START, "1: " BAD_SEND(true));
    EXPECT(0, "error mpi-error 1", "MPI_Send at a.c:9 failed with MPI_ERR_RANK", "no such rank");
    JOB(2, START, "1: " BAD_SEND(false) "; return ret=MPI_ERR_RANK", FINISH);
    EXPECT(0, "note mpi-error 1", "returned to the program", "!soon after");
    EXPECT_FINDINGS(1);
}

static void a_returned_error_explains_only_a_failure_soon_after(void **state)
{
    (void)state;
    JOB(1, START, "0: " BAD_SEND(false) "; return ret=MPI_ERR_RANK; exit 1");
    EXPECT(0, "error mpi-error 0", "failed or hung soon after");
    JOB(1, START, "0: " BAD_SEND(false) "; return ret=MPI_ERR_RANK; sleep 60; exit 1");
    EXPECT(0, "error early-exit 0");
    EXPECT(1, "note mpi-error 0");
}

static void an_error_about_a_lost_peer_is_no_cause(void **state)
{
    (void)state;
    JOB(2, START,
        "1: " ABORT,
        "0: MPI_Recv source=1 at=a.c:4 unfinished",
        "0: error class=MPI_ERR_OTHER fatal=true function=MPI_Recv at=a.c:4");
    EXPECT(0, "error abort 1", "rank 0 was then ended, in MPI_Recv at a.c:4");
    EXPECT_FINDINGS(1);
}

/* MPICH 5 returns from MPI_Abort, so the rank runs on until its launcher has killed it. */
static void a_recorded_failure_counts_whatever_follows_it(void **state)
{
    (void)state;
    static const char *const failures[][2] = {
        {ABORT "; return", "error abort 1"},
        {BAD_SEND(true) "; return ret=MPI_ERR_RANK", "error mpi-error 1"},
        {"crash signal=SIGSEGV backtrace=[a.c:9]", "error crash 1"},
    };
    static const char *const sequels[] = {
        "*: running",
        "*: killed",
        "*: MPI_Barrier; " SIGTERM_FROM(99),
        "*: MPI_Barrier; MPI_Finalize; running",
        "*: MPI_Barrier; MPI_Finalize; exit 0",
    };
    for (size_t failure = 0; failure < FTR_COUNT(failures); failure++) {
        for (size_t sequel = 0; sequel < FTR_COUNT(sequels); sequel++) {
            JOB(2, START);
            job_add("1: %s", failures[failure][0]);
            job_add("%s", sequels[sequel]);
            EXPECT(0, failures[failure][1], "a.c:9");
            EXPECT_FINDINGS(1);
        }
    }
}

static void an_exit_is_early_only_before_finalize(void **state)
{
    (void)state;
    JOB(2, START, "0: MPI_Barrier unfinished", "1: exit 3 backtrace=[libc.so.6:exit a.c:30]");
    EXPECT(0, "error early-exit 1", "status 3 at a.c:30 without calling MPI_Finalize");
    JOB(2, START, "*: MPI_Finalize at=a.c:20", "0: exit 0", "1: exit 3 backtrace=[a.c:30]");
    EXPECT(0, "error failed-exit 1", "status 3 at a.c:30", "finalized MPI at a.c:20");
    EXPECT_FINDINGS(1);
}

static void the_status_of_a_process_with_no_rank_is_a_note(void **state)
{
    (void)state;
    JOB(2, "1: start rank=-1; exit 1", "0: start world_size=1; MPI_Init; MPI_Finalize; exit 0");
    EXPECT(0, "note failed-exit -1");
    JOB(1, "0: start rank=-1; exit 1");
    EXPECT(0, "error failed-exit -1");
}

static void a_call_after_finalize_is_named(void **state)
{
    (void)state;
    JOB(1, START, "0: MPI_Finalize at=a.c:20; MPI_Barrier at=a.c:21 unfinished; exit 1");
    EXPECT(0, "error mpi-error 0", "MPI_Barrier at a.c:21 after MPI_Finalize at a.c:20");
    JOB(1, START, "0: MPI_Finalize; MPI_Finalized; exit 0");
    EXPECT_FINDINGS(0);
}

static void an_exec_is_a_fault_only_if_others_are_ended(void **state)
{
    (void)state;
    JOB(2, START, "1: exec path='/bin/date'", "0: " SIGTERM_FROM(99));
    EXPECT(0, "error early-exit 1", "became the program /bin/date");
    JOB(2, START, "*: exec path='./restart'");
    EXPECT_FINDINGS(0);
}

static void a_signal_from_the_launcher_blames_no_rank(void **state)
{
    (void)state;
    JOB(3, START, "1: " SIGTERM_FROM(4711), "0,2: " SIGTERM_FROM(99));
    EXPECT(0, "error killed 1", "ended by SIGTERM on node0", "from process 4711");
    JOB(3, START, "*: " SIGTERM_FROM(99));
    EXPECT(0, "error killed 0 1 2", "the job was ended by SIGTERM", "came from outside");
}

static void the_order_of_close_deaths_is_called_a_guess(void **state)
{
    (void)state;
    JOB(3, START, "0,2: MPI_Barrier unfinished; sleep 0.9");
    EXPECT(0, "error killed 1", "killed without warning", "!a guess");
    JOB(3, START, "0,2: MPI_Barrier unfinished");
    EXPECT(0, "error killed 1", "a guess from who was outside MPI");
}

static void a_large_backlog_is_told_with_its_sender(void **state)
{
    (void)state;
    for (int sends = 6; sends <= 600; sends *= 100) {
        JOB(2, START);
        for (int sent = 0; sent < sends; sent++)
            job_add("0: MPI_Send dest=1 count=4000 at=a.c:8");
        job_add("*: killed");
        EXPECT(0, "error killed",
               sends == 600 ? "rank 0 ran ahead: it sent all of them in MPI_Send at a.c:8"
                            : "!backlog");
    }
}

static void silence_alone_is_no_death(void **state)
{
    (void)state;
    JOB(2, START, "1: start host=node1; silent", "0: sleep 5; running");
    EXPECT(0, "error silent 1", "rank 1 on node1 fell silent", "no rank of that host");
    EXPECT_FINDINGS(1);
    JOB(2, START, "*: sleep 5; running");
    EXPECT_FINDINGS(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_crash_is_named_and_the_rest_are_bystanders),
        JOB_TEST(crashes_on_one_line_are_one_finding),
        JOB_TEST(a_fatal_error_is_a_cause_and_a_handled_one_is_a_note),
        JOB_TEST(a_returned_error_explains_only_a_failure_soon_after),
        JOB_TEST(an_error_about_a_lost_peer_is_no_cause),
        JOB_TEST(a_recorded_failure_counts_whatever_follows_it),
        JOB_TEST(an_exit_is_early_only_before_finalize),
        JOB_TEST(the_status_of_a_process_with_no_rank_is_a_note),
        JOB_TEST(a_call_after_finalize_is_named),
        JOB_TEST(an_exec_is_a_fault_only_if_others_are_ended),
        JOB_TEST(a_signal_from_the_launcher_blames_no_rank),
        JOB_TEST(the_order_of_close_deaths_is_called_a_guess),
        JOB_TEST(a_large_backlog_is_told_with_its_sender),
        JOB_TEST(silence_alone_is_no_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
