/* Deadlocks, their likely causes, and the long waits that are no deadlock. */
#include "mpi_job.h"

/* The example of docs/hangs.md. */
static void tags_example(int sent_tag)
{
    JOB(3, "*: MPI_Init", ftr_phrase("0: MPI_Send dest=1 tag=%d at=a.c:10", sent_tag), "0: MPI_Recv source=1 tag=9 at=a.c:11 unfinished", "1: MPI_Recv source=0 tag=8 at=a.c:20 unfinished", "2: MPI_Barrier at=a.c:30 unfinished");
}

static void a_wrong_tag_is_the_likely_cause(void **state)
{
    (void)state;
    tags_example(7);
    job_add("*: sleep 5; running");
    EXPECT(0, "error deadlock 0 1",
           "likely cause: rank 0 sent tag 7 to rank 1 on MPI_COMM_WORLD at a.c:10",
           "rank 2 only waits for these two");
    EXPECT_FINDINGS(1);

    tags_example(8);
    job_add("1: return; MPI_Send dest=0 tag=9; MPI_Barrier");
    job_add("0: return; MPI_Barrier");
    job_add("2: return");
    job_add("*: MPI_Finalize; exit 0");
    EXPECT_FINDINGS(0);
}

static void a_short_wait_is_no_hang(void **state)
{
    (void)state;
    JOB(2, "*: MPI_Init", "0: MPI_Recv source=1 unfinished", "1: MPI_Recv source=0 unfinished", "*: sleep 0.5; running");
    EXPECT_FINDINGS(0);
    job_add("*: sleep 1");
    EXPECT(0, "error deadlock 0 1", "likely cause: each waits to receive before it sends");
}

static void large_sends_in_a_ring_wait_for_each_other(void **state)
{
    (void)state;
    HUNG_JOB(3, "0: MPI_Send dest=1 count=100000 unfinished",
             "1: MPI_Send dest=2 count=100000 unfinished",
             "2: MPI_Send dest=0 count=100000 unfinished");
    EXPECT(0, "error deadlock 0 1 2", "each sends before it receives, and MPI need not buffer");
}

static void sends_that_needed_buffering_are_a_warning(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Send dest=1", "1: MPI_Send dest=0", "0: MPI_Recv source=1",
                 "1: MPI_Recv source=0");
    EXPECT(0, "warning deadlock 0 1", "only because MPI buffered the message");
    FINISHED_JOB(2, "0: MPI_Send dest=1", "1: MPI_Recv source=0; MPI_Send dest=0",
                 "0: MPI_Recv source=1");
    EXPECT_FINDINGS(0);
    /* Another thread may have been receiving all along. */
    FINISHED_JOB(2, "0: MPI_Send dest=1", "1: MPI_Send dest=0", "0: MPI_Recv source=1 thread=1",
                 "1: MPI_Recv source=0 thread=1");
    EXPECT_FINDINGS(0);
}

static void a_wrong_communicator_is_the_likely_cause(void **state)
{
    (void)state;
    HUNG_JOB(2, DUPLICATE_WORLD, "0: MPI_Send dest=1 comm=comm1; MPI_Finalize unfinished",
             "1: MPI_Recv source=0 unfinished");
    EXPECT(0, "error deadlock 0 1", "likely cause: rank 0 sent tag 0 to rank 1 on comm1");
}

static void a_message_like_earlier_ones_is_not_called_the_cause(void **state)
{
    (void)state;
    HUNG_JOB(2, "0: MPI_Send dest=1 tag=7 at=a.c:1", "1: MPI_Recv source=0 tag=7 at=a.c:2",
             "0: MPI_Send dest=1 tag=7 at=a.c:3; MPI_Finalize unfinished",
             "1: MPI_Recv source=0 tag=8 at=a.c:4 unfinished");
    EXPECT(0, "error deadlock 0 1", "likely cause: rank 0 went on to finalize without sending",
           "perhaps only next in line: rank 0 sent tag 7");
}

static void a_wildcard_that_took_the_message_is_the_likely_cause(void **state)
{
    (void)state;
    HUNG_JOB(3, "1-2: MPI_Send dest=0; MPI_Finalize unfinished",
             "0: MPI_Recv source=MPI_ANY_SOURCE status=(1 0 4 0 false)",
             "0: MPI_Recv source=1 unfinished");
    EXPECT(0, "error wildcard-race 0", "likely meant for tag 0 from rank 2");
    EXPECT(1, "error deadlock 0 1",
           "likely cause: rank 0 took the last message with tag 0 from rank 1",
           "tag 0 from rank 2 unreceived");
    FINISHED_JOB(3, "1-2: MPI_Send dest=0",
                 "0: MPI_Recv source=MPI_ANY_SOURCE status=(2 0 4 0 false) sender_ignored=1",
                 "0: MPI_Recv source=1");
    EXPECT(0, "warning wildcard-race 0");
    EXPECT_FINDINGS(1);
}

static void a_receive_from_any_source_blames_the_sender_that_is_behind(void **state)
{
    (void)state;
    HUNG_JOB(4, "1-2: MPI_Send dest=0", "1-3: MPI_Finalize unfinished",
             "0: MPI_Recv source=MPI_ANY_SOURCE status=(1 0 4 0 false)",
             "0: MPI_Recv source=MPI_ANY_SOURCE status=(2 0 4 0 false)",
             "0: MPI_Recv source=MPI_ANY_SOURCE unfinished");
    EXPECT(0, "error deadlock 0 3", "likely cause: rank 3 went on to finalize");
}

static void a_skipped_barrier_names_the_rank_that_left(void **state)
{
    (void)state;
    HUNG_JOB(3, "0-1: MPI_Barrier unfinished", "2: MPI_Finalize unfinished");
    EXPECT(0, "error deadlock", "rank 2 went on to finalize without calling MPI_Barrier");
    HUNG_JOB(3, "0: MPI_Barrier unfinished", "1-2: MPI_Finalize unfinished");
    EXPECT(0, "error deadlock", "only rank 0 made this call", "!likely cause");
}

static void collectives_on_two_communicators_wait_for_each_other(void **state)
{
    (void)state;
    HUNG_JOB(2, DUPLICATE_WORLD, "0: MPI_Barrier unfinished",
             "1: MPI_Barrier comm=comm1 unfinished");
    EXPECT(0, "error deadlock 0 1", "collectives on different communicators");
}

static void cycles_at_the_same_lines_are_one_finding(void **state)
{
    (void)state;
    HUNG_JOB(4, "0: MPI_Recv source=1 at=a.c:1 unfinished",
             "1: MPI_Recv source=0 at=a.c:1 unfinished", "2: MPI_Recv source=3 at=a.c:1 unfinished",
             "3: MPI_Recv source=2 at=a.c:1 unfinished");
    EXPECT(0, "error deadlock 0 1 2 3", "in 2 separate cycles");
    EXPECT_FINDINGS(1);
}

/* Rank 1 waits for rank 0, and rank 2 computes. */
static void wait_for_ranks_1_and_2(const char *function)
{
    HUNG_JOB(3, "0: MPI_Irecv source=1 request=request1; MPI_Irecv source=2 request=request2",
             ftr_phrase("0: %s requests=[request1 request2] unfinished", function),
             "1: MPI_Recv source=0 unfinished");
}

static void one_free_rank_frees_a_wait_for_any_but_not_for_all(void **state)
{
    (void)state;
    wait_for_ranks_1_and_2("MPI_Waitall");
    EXPECT(0, "error deadlock 0 1");
    wait_for_ranks_1_and_2("MPI_Waitany");
    EXPECT(0, "warning straggler 2", "rank 2 holds up ranks 0 and 1");
    EXPECT_FINDINGS(1);
}

static void a_straggler_must_hold_up_most_of_the_job(void **state)
{
    (void)state;
    HUNG_JOB(4, "0-2: MPI_Barrier unfinished");
    EXPECT(0, "warning straggler 3", "has been outside MPI for 5");
    HUNG_JOB(4, "0: MPI_Recv source=3 unfinished");
    EXPECT_FINDINGS(0);
}

static void straggle(const char *steps)
{
    JOB(2, "*: MPI_Init", "0: MPI_Barrier unfinished", ftr_phrase("1: %s; running", steps), "0: running");
}

static void a_sample_gives_its_age_if_the_thread_may_have_moved(void **state)
{
    (void)state;
    straggle("sleep 38; busy thread=0 state=computing pause=32; sleep 2");
    EXPECT(0, "warning straggler 1", "it is computing", "!seen");
    straggle("sleep 20; busy thread=0 state=computing pause=16; sleep 20");
    EXPECT(0, "warning straggler 1", "it is computing (seen 20 s ago)");
    straggle("sleep 20; busy thread=0 state=sleeping pause=32; sleep 20");
    EXPECT(0, "warning straggler 1", "it is sleeping (seen 20 s ago)");
    straggle("sleep 1; busy thread=0 state=sleeping pause=1; sleep 39");
    EXPECT(0, "warning straggler 1", "it is sleeping", "!seen");
}

static void a_sample_is_void_after_a_call_or_its_threads_end(void **state)
{
    (void)state;
    straggle("sleep 1; busy thread=0 state=sleeping pause=1; sleep 1; MPI_Send dest=0; sleep 38");
    EXPECT(0, "warning straggler 1", "!sleeping");
    straggle("sleep 1; busy thread=1 state=computing pause=1; busy thread=1 state=ended; sleep 39");
    EXPECT(0, "warning straggler 1", "!it is");
}

static void a_probe_waits_like_a_receive(void **state)
{
    (void)state;
    HUNG_JOB(2, "0: MPI_Send dest=1 tag=7; MPI_Finalize unfinished",
             "1: MPI_Probe source=0 tag=8 unfinished");
    EXPECT(0, "error deadlock 0 1", "in MPI_Probe", "likely cause: rank 0 sent tag 7");
}

static void a_polling_loop_that_still_runs_may_give_up(void **state)
{
    (void)state;
    JOB(2, "*: MPI_Init", "0: MPI_Irecv source=1 request=request1", "1: MPI_Recv source=0 unfinished", "0: MPI_Test request=request1 repeat=5000 dur=5; sleep 4; waiting thread=0 polling=true", "*: running");
    EXPECT(0, "warning deadlock 0 1", "a time limit in the polling loop on rank 0");
}

static void receive_from_each_other(int busy_threads)
{
    JOB(2, "*: start mpi_thread_level='MPI_THREAD_MULTIPLE'; MPI_Init", "0: MPI_Recv source=1 unfinished", "1: MPI_Recv source=0 unfinished", ftr_phrase("*: sleep 5; waiting busy_threads=%d; running", busy_threads));
}

static void a_busy_thread_makes_a_deadlock_doubtful(void **state)
{
    (void)state;
    receive_from_each_other(1);
    EXPECT(0, "warning deadlock 0 1", "another thread on ranks 0 and 1 may yet end this");
    receive_from_each_other(0);
    EXPECT(0, "error deadlock 0 1", "!another thread");
}

static void a_lock_held_across_a_barrier_blocks_its_next_taker(void **state)
{
    (void)state;
    HUNG_JOB(2, CREATE_WINDOW,
             "0: MPI_Win_lock win=win1 lock_type=MPI_LOCK_EXCLUSIVE target=0 epoch=none",
             "0: MPI_Barrier unfinished",
             "1: MPI_Win_lock win=win1 lock_type=MPI_LOCK_SHARED target=0 epoch=none unfinished");
    EXPECT(0, "error deadlock 0 1", "for the lock on the window of rank 0");
}

static void an_exposure_waits_for_its_origin(void **state)
{
    (void)state;
    HUNG_JOB(2, CREATE_WINDOW, "0: handle name=group1 members=[1]",
             "0: MPI_Win_post win=win1 group=group1 epoch=none",
             "0: MPI_Win_wait win=win1 epoch=none unfinished", "1: MPI_Barrier unfinished");
    EXPECT(0, "error deadlock 0 1", "for rank 1 to complete its access epoch");
}

static void a_call_that_all_have_joined_is_only_slow(void **state)
{
    (void)state;
    HUNG_JOB(2, "*: MPI_Allreduce unfinished");
    EXPECT(0, "note straggler 0 1", "slow or stuck inside MPI");
    job_add("*: sleep 10");
    EXPECT(0, "warning straggler 0 1", "slow or stuck inside MPI");
}

static void send_to_host(const char *host)
{
    HUNG_JOB(2, ftr_phrase("1: start host=%s", host), "0: MPI_Ssend dest=1 unfinished",
             "1: MPI_Recv source=0 unfinished");
}

static void a_matched_message_that_does_not_arrive_blames_the_network(void **state)
{
    (void)state;
    send_to_host("node1");
    EXPECT(0, "warning network 0 1", "one of node0 and node1");
    send_to_host("node0");
    EXPECT(0, "note straggler 0 1");
    EXPECT_FINDINGS(1);
}

static void a_wait_for_a_partial_trace_is_not_called_a_deadlock(void **state)
{
    (void)state;
    HUNG_JOB(2, "1: dropped reason=paused", "0: MPI_Recv source=1 unfinished");
    EXPECT(0, "note setup 0", "waits for something that the traces do not show");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_wrong_tag_is_the_likely_cause),
        JOB_TEST(a_short_wait_is_no_hang),
        JOB_TEST(large_sends_in_a_ring_wait_for_each_other),
        JOB_TEST(sends_that_needed_buffering_are_a_warning),
        JOB_TEST(a_wrong_communicator_is_the_likely_cause),
        JOB_TEST(a_message_like_earlier_ones_is_not_called_the_cause),
        JOB_TEST(a_wildcard_that_took_the_message_is_the_likely_cause),
        JOB_TEST(a_receive_from_any_source_blames_the_sender_that_is_behind),
        JOB_TEST(a_skipped_barrier_names_the_rank_that_left),
        JOB_TEST(collectives_on_two_communicators_wait_for_each_other),
        JOB_TEST(cycles_at_the_same_lines_are_one_finding),
        JOB_TEST(one_free_rank_frees_a_wait_for_any_but_not_for_all),
        JOB_TEST(a_straggler_must_hold_up_most_of_the_job),
        JOB_TEST(a_sample_gives_its_age_if_the_thread_may_have_moved),
        JOB_TEST(a_sample_is_void_after_a_call_or_its_threads_end),
        JOB_TEST(a_probe_waits_like_a_receive),
        JOB_TEST(a_polling_loop_that_still_runs_may_give_up),
        JOB_TEST(a_busy_thread_makes_a_deadlock_doubtful),
        JOB_TEST(a_lock_held_across_a_barrier_blocks_its_next_taker),
        JOB_TEST(an_exposure_waits_for_its_origin),
        JOB_TEST(a_call_that_all_have_joined_is_only_slow),
        JOB_TEST(a_matched_message_that_does_not_arrive_blames_the_network),
        JOB_TEST(a_wait_for_a_partial_trace_is_not_called_a_deadlock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
