/* Threads, handles and arguments that MPI lets through, and collectives met by messages. */
#include "mpi_job.h"

#define JOB_AT(level, ...)                                                                         \
    JOB(1, "0: start mpi_thread_level='MPI_THREAD_" level "'", "0: MPI_Init at=a.c:1", __VA_ARGS__)
#define FINISH "0: MPI_Finalize; exit 0"
#define TO_NOBODY "MPI_Send dest=MPI_PROC_NULL"

static void only_the_main_thread_may_call_below_serialized(void **state)
{
    (void)state;
    JOB_AT("SINGLE", "0: " TO_NOBODY " thread=1 at=a.c:5", FINISH);
    EXPECT(0, "error thread-level 0", "thread 1 of rank 0 called MPI_Send at a.c:5",
           "MPI_THREAD_SINGLE allows", "from MPI_Init at a.c:1");
    JOB_AT("FUNNELED", "0: MPI_Finalize thread=1; exit 0");
    EXPECT(0, "error thread-level 0", "MPI_Finalize");
    JOB_AT("SERIALIZED", "0: " TO_NOBODY " thread=1", "0: " TO_NOBODY, FINISH);
    EXPECT_FINDINGS(0);
}

static void the_main_thread_is_the_one_that_started_mpi(void **state)
{
    (void)state;
    JOB(1, "0: start mpi_thread_level='MPI_THREAD_FUNNELED'", "0: MPI_Initialized",
        "0: MPI_Init thread=1", "0: MPI_Barrier thread=1", "0: MPI_Finalize thread=1; exit 0");
    EXPECT_FINDINGS(0);
    JOB(1, "0: start mpi_thread_level='MPI_THREAD_FUNNELED'", "0: dropped reason=budget",
        "0: " TO_NOBODY " thread=1", FINISH);
    EXPECT(0, "error thread-level 0", "two threads of rank 0 called MPI");
}

static void any_thread_may_query_and_use_infos_or_a_session(void **state)
{
    (void)state;
    JOB_AT("SINGLE", "0: MPI_Wtime thread=1; MPI_Comm_rank thread=1; MPI_Query_thread thread=1",
           "0: MPI_Info_create made=info1 thread=1; MPI_Info_free freed=info1 thread=1",
           "0: MPI_Add_error_class thread=1; MPI_T_init_thread thread=1", FINISH);
    EXPECT_FINDINGS(0);
    JOB_AT("SINGLE", "0: MPI_Session_init made=session1", "0: " TO_NOBODY " thread=1",
           "0: MPI_Session_finalize freed=session1", FINISH);
    EXPECT_FINDINGS(0);
}

static void calls_at_once_need_multiple_and_come_before_the_crash(void **state)
{
    (void)state;
    const char *blocked = "0: MPI_Recv source=0 thread=1 at=a.c:5 unfinished";
    const char *crash = "0: sleep 0.01; crash signal='SIGSEGV' backtrace=[a.c:5]";
    JOB_AT("SERIALIZED", blocked, "0: " TO_NOBODY " at=a.c:9 dur=0.001", crash);
    EXPECT(0, "error thread-level 0",
           "thread 0 called MPI_Send at a.c:9 while thread 1 was in MPI_Recv at a.c:5");
    EXPECT(1, "error crash 0", "SIGSEGV");
    JOB_AT("MULTIPLE", blocked, "0: " TO_NOBODY " at=a.c:9 dur=0.001", crash);
    EXPECT(0, "error crash 0", "SIGSEGV");
}

static void a_poll_may_have_the_start_of_an_earlier_one(void **state)
{
    (void)state;
    JOB_AT("SERIALIZED", "0: MPI_Iprobe source=0 thread=1 unfinished", "0: " TO_NOBODY " dur=0.001",
           "0: sleep 0.1; running");
    EXPECT_FINDINGS(0);
}

static void collectives_at_once_need_communicators_of_their_own(void **state)
{
    (void)state;
    const char *blocked = "0: MPI_Barrier thread=1 at=a.c:5 unfinished";
    JOB_AT("MULTIPLE", DUPLICATE_WORLD, blocked, "0: MPI_Bcast at=a.c:9; sleep 0.1; running");
    EXPECT(0, "error thread-level 0", "in collectives on MPI_COMM_WORLD at once");
    JOB_AT("MULTIPLE", DUPLICATE_WORLD, blocked, "0: MPI_Bcast comm=comm1; sleep 0.1; running");
    EXPECT_FINDINGS(0);
}

static void no_thread_may_stay_in_mpi_past_finalize(void **state)
{
    (void)state;
    JOB_AT("MULTIPLE", "0: MPI_Probe source=0 thread=1 at=a.c:5 unfinished", FINISH);
    EXPECT(0, "error thread-level 0", "finalized MPI while another thread", "MPI_Probe at a.c:5");
}

#define MAKE_PAIR                                                                                  \
    "0: MPI_Type_contiguous count=2 old_type=MPI_INT made=datatype1 at=a.c:2; "                    \
    "handle name=datatype1 size=8 extent=8 true_extent=8 contiguous=true"
#define COMMIT "0: MPI_Type_commit type=datatype1"
#define DUPLICATE "0: MPI_Type_dup old_type=datatype1 made=datatype2"

static void a_datatype_must_be_committed_or_a_duplicate_of_one_that_is(void **state)
{
    (void)state;
    FINISHED_JOB(1, MAKE_PAIR, "0: " TO_NOBODY " send_type=datatype1");
    EXPECT(0, "error mpi-error 0", "from MPI_Type_contiguous at a.c:2, which is not committed");
    FINISHED_JOB(1, MAKE_PAIR, DUPLICATE, COMMIT, "0: " TO_NOBODY " send_type=datatype2");
    EXPECT(0, "error mpi-error 0", "from MPI_Type_dup");
    FINISHED_JOB(1, MAKE_PAIR, COMMIT, DUPLICATE, "0: " TO_NOBODY " send_type=datatype2",
                 "0: " TO_NOBODY " send_type=datatype1");
    EXPECT_FINDINGS(0);
}

static void a_commit_may_be_missing_from_the_trace(void **state)
{
    (void)state;
    FINISHED_JOB(1, MAKE_PAIR, "0: dropped reason=paused", "0: " TO_NOBODY " send_type=datatype1");
    EXPECT(0, "note setup 0", "partial");
    JOB(1, "0: start calls_filter='-MPI_Type_commit'", "0: MPI_Init", MAKE_PAIR,
        "0: " TO_NOBODY " send_type=datatype1", FINISH);
    EXPECT_FINDINGS(0);
}

static void a_freed_handle_is_named_with_the_call_that_freed_it(void **state)
{
    (void)state;
    FINISHED_JOB(1, MAKE_PAIR, COMMIT, "0: MPI_Type_free freed=datatype1 at=a.c:4",
                 "0: handle name=datatype2 unknown=true freed=datatype1",
                 "0: " TO_NOBODY " send_type=datatype2");
    EXPECT(0, "error mpi-error 0", "datatype1, which MPI_Type_free at a.c:4 had freed");
}

static void an_unseen_communicator_may_have_the_value_of_a_freed_one(void **state)
{
    (void)state;
    FINISHED_JOB(1, DUPLICATE_WORLD, "0: MPI_Comm_free freed=comm1",
                 "0: handle name=comm2 unknown=true freed=comm1", "0: " TO_NOBODY " comm=comm2");
    EXPECT_FINDINGS(0);
}

/* Two MPI_INT, 8 bytes apart. */
#define MAKE_COLUMN(extent)                                                                        \
    "0: handle name=datatype1 size=8 extent=" #extent " true_extent=12 contiguous=false",          \
        "0: MPI_Type_vector count=2 blocklength=1 stride=2 old_type=MPI_INT made=datatype1",       \
        COMMIT

static void the_elements_of_a_receive_may_interleave_but_not_overlap(void **state)
{
    (void)state;
    const char *receive = "0: MPI_Recv source=MPI_PROC_NULL recv_type=datatype1";
    FINISHED_JOB(1, MAKE_COLUMN(4), ftr_phrase("%s count=2 recv_bytes=16", receive));
    EXPECT_FINDINGS(0);
    FINISHED_JOB(1, MAKE_COLUMN(4), ftr_phrase("%s count=3 recv_bytes=24", receive));
    EXPECT(0, "warning mpi-error 0", "extent of 4 makes its 3 elements overlap");
    FINISHED_JOB(1, MAKE_COLUMN(4), "0: " TO_NOBODY " send_type=datatype1 count=3");
    EXPECT_FINDINGS(0);
}

static void constructors_are_held_to_the_standard(void **state)
{
    (void)state;
    FINISHED_JOB(1, "0: MPI_Win_allocate size=-4 disp_unit=4 made=win1");
    EXPECT(0, "error mpi-error 0", "with size -4");
    FINISHED_JOB(1, "0: MPI_Win_create base=64 size=8 disp_unit=0 made=win1");
    EXPECT(0, "error mpi-error 0", "with disp_unit 0");
    FINISHED_JOB(1, "0: MPI_Type_create_subarray sizes=[4] subsizes=[2] starts=[-1]");
    EXPECT(0, "error mpi-error 0", "subsize 2 from start -1");
    FINISHED_JOB(1, "0: MPI_Type_contiguous count=1 old_type=MPI_DATATYPE_NULL");
    EXPECT(0, "error mpi-error 0", "MPI_DATATYPE_NULL as the old type");
    FINISHED_JOB(1, "0: MPI_Win_create base=0 size=0 disp_unit=1 made=win1",
                 "0: MPI_Type_create_subarray sizes=[4 4] subsizes=[2 0] starts=[2 4]");
    EXPECT_FINDINGS(0);
}

static void an_active_receive_may_be_freed_only_once_it_is_cancelled_or_seen_done(void **state)
{
    (void)state;
    const char *post = "0: MPI_Irecv source=1 request=request1", *send = "1: MPI_Send dest=0";
    const char *release = "0: MPI_Request_free freed=request1";
    FINISHED_JOB(2, post, send, release);
    EXPECT(0, "warning leak 0", "while that receive was active");
    FINISHED_JOB(2, post, "0: MPI_Cancel request=request1", release);
    EXPECT_FINDINGS(0);
    FINISHED_JOB(2, post, send, "0: MPI_Request_get_status request=request1 flag=true", release);
    EXPECT_FINDINGS(0);
}

static void a_collective_met_by_a_message_is_named(void **state)
{
    (void)state;
    HUNG_JOB(2, "0: MPI_Bcast at=a.c:3; MPI_Finalize unfinished",
             "1: MPI_Recv source=MPI_ANY_SOURCE at=a.c:5 unfinished");
    EXPECT(0, "error deadlock 0 1",
           "likely cause: rank 1 meets rank 0's MPI_Bcast at a.c:3 with MPI_Recv at a.c:5");
    HUNG_JOB(2, "0: MPI_Send dest=1; MPI_Finalize unfinished", "1: MPI_Bcast unfinished");
    EXPECT(0, "error deadlock 0 1", "likely cause: rank 0 meets rank 1's MPI_Bcast");
    HUNG_JOB(2, "0: MPI_Gather unfinished", "1: MPI_Ssend dest=0 unfinished");
    EXPECT(0, "error deadlock 0 1", "likely cause: rank 1 meets rank 0's MPI_Gather");
}

static void a_skipped_send_before_a_collective_is_no_mix_up(void **state)
{
    (void)state;
    HUNG_JOB(2, "0: MPI_Allreduce unfinished", "1: MPI_Recv source=0 unfinished");
    EXPECT(0, "error deadlock 0 1", "perhaps by mistake: rank 1 meets", "!likely cause");
    HUNG_JOB(2, "0: MPI_Barrier unfinished", "1: MPI_Recv source=0 unfinished");
    EXPECT(0, "error deadlock 0 1", "!meets");
    HUNG_JOB(2, "0: MPI_Bcast root=1 unfinished", "1: MPI_Recv source=0 unfinished");
    EXPECT(0, "error deadlock 0 1", "!meets");
    HUNG_JOB(2, "0: MPI_Send dest=1; MPI_Bcast unfinished", "1: MPI_Recv source=0 at=a.c:5",
             "1: MPI_Recv source=0 at=a.c:5 unfinished");
    EXPECT(0, "error deadlock 0 1", "!meets");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(only_the_main_thread_may_call_below_serialized),
        JOB_TEST(the_main_thread_is_the_one_that_started_mpi),
        JOB_TEST(any_thread_may_query_and_use_infos_or_a_session),
        JOB_TEST(calls_at_once_need_multiple_and_come_before_the_crash),
        JOB_TEST(a_poll_may_have_the_start_of_an_earlier_one),
        JOB_TEST(collectives_at_once_need_communicators_of_their_own),
        JOB_TEST(no_thread_may_stay_in_mpi_past_finalize),
        JOB_TEST(a_datatype_must_be_committed_or_a_duplicate_of_one_that_is),
        JOB_TEST(a_commit_may_be_missing_from_the_trace),
        JOB_TEST(a_freed_handle_is_named_with_the_call_that_freed_it),
        JOB_TEST(an_unseen_communicator_may_have_the_value_of_a_freed_one),
        JOB_TEST(the_elements_of_a_receive_may_interleave_but_not_overlap),
        JOB_TEST(constructors_are_held_to_the_standard),
        JOB_TEST(an_active_receive_may_be_freed_only_once_it_is_cancelled_or_seen_done),
        JOB_TEST(a_collective_met_by_a_message_is_named),
        JOB_TEST(a_skipped_send_before_a_collective_is_no_mix_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
