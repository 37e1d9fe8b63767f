/* The builder of synthetic jobs: what a script says is what the reader and the replay see. */
#include "job.h"

static void a_sound_job_has_no_finding(void **state)
{
    (void)state;
    JOB(3, "*: MPI_Init",
        "0: MPI_Irecv source=1 tag=7 count=2 request=request1",
        "0: MPI_Isend dest=2 datatype=MPI_DOUBLE request=request2",
        "1: MPI_Send dest=0 tag=7 count=2",
        "2: MPI_Recv source=0 datatype=MPI_DOUBLE",
        "0: MPI_Test request=request1 repeat=50 dur=0.1",
        "0: MPI_Waitall requests=[request1 request2]",
        "*: MPI_Comm_dup made=comm1; handle name=comm1; MPI_Allreduce comm=comm1",
        "*: MPI_Comm_free freed=comm1; MPI_Finalize; exit 0");
    EXPECT_FINDINGS(0);
}

static void a_wrong_tag_is_a_deadlock(void **state)
{
    (void)state;
    JOB(2, "*: MPI_Init",
        "0: MPI_Send count=20 dest=1 tag=7 at=ring.c:12",
        "1: MPI_Recv count=20 source=0 tag=8 at=ring.c:14 unfinished",
        "0: MPI_Finalize unfinished",
        "*: sleep 5; running");
    EXPECT(0, "error deadlock", "MPI_Recv at ring.c:14", "ring.c:12", "!ring.c:13");
    assert_true(job_findings()->is_interim);
}

static void calls_have_their_times_and_nesting(void **state)
{
    (void)state;
    JOB(1, "0: start host=far; MPI_Barrier unfinished; fi_cq_read cq=cq1 repeat=40 dur=2",
        "0: return ret=MPI_ERR_OTHER");
    struct ftr_reader *reader = job_readers()[0];
    assert_string_equal(ftr_reader_process(reader)->host, "far");
    assert_true(ftr_item_is_event(ftr_reader_next(reader), "start"));
    const struct ftr_item *poll = ftr_reader_next(reader);
    assert_true(poll->fruitless && poll->repeat == 40 && poll->span == 2000000000 && poll->in == 1);
    const struct ftr_item *call = ftr_reader_next(reader);
    assert_true(call->id == 1 && call->dur > 2000000000 && !call->unfinished);
    assert_string_equal(ftr_reader_site(reader, call->site), "job.c:1");
    assert_true(ftr_value_is(ftr_item_value(call, ftr_field_named(call->function, "ret")),
                             "MPI_ERR_OTHER"));
    assert_null(ftr_reader_next(reader));
}

static void note_sender(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    assert_int_equal(receive->tag, 3);
    *(int *)self = send->task->rank;
}

static void a_status_resolves_a_wildcard(void **state)
{
    (void)state;
    int sender = -1;
    JOB(3, "*: MPI_Init", "1-2: MPI_Send dest=0 tag=3",
        "0: MPI_Irecv source=MPI_ANY_SOURCE tag=MPI_ANY_TAG request=request1",
        "0: MPI_Waitany requests=[MPI_REQUEST_NULL request1] index=1 status=(2 3 4 0 false)");
    job_replay(&(struct ftr_observer){.self = &sender, .matched = note_sender});
    assert_int_equal(sender, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_sound_job_has_no_finding),
        JOB_TEST(a_wrong_tag_is_a_deadlock),
        JOB_TEST(calls_have_their_times_and_nesting),
        JOB_TEST(a_status_resolves_a_wildcard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
