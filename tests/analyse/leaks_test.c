/* Requests that are never completed, and handles that are never freed. */
#include "mpi_job.h"

static void post_receive(const char *then)
{
    FINISHED_JOB(2, "0: MPI_Irecv source=1 request=request1 at=a.c:3", "1: MPI_Send dest=0",
                 ftr_phrase("0: %s", then));
}

static void a_request_must_be_completed(void **state)
{
    (void)state;
    post_receive("MPI_Test request=request1 repeat=3");
    EXPECT(0, "error leak 0", "never completed the request of MPI_Irecv at a.c:3");
    post_receive("MPI_Wait request=request1");
    EXPECT_FINDINGS(0);
}

static void cancelling_does_not_complete_a_request(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Irecv source=1 request=request1; MPI_Cancel request=request1");
    EXPECT(0, "warning leak 0", "it was cancelled");
    FINISHED_JOB(2, "0: MPI_Irecv source=1 request=request1; MPI_Cancel request=request1",
                 "0: MPI_Wait request=request1 status=(null null null 0 true)");
    EXPECT_FINDINGS(0);
}

static void leak_datatypes(int count, const char *ending)
{
    JOB(2, "*: MPI_Init; MPI_Type_dup at=a.c:3; MPI_Finalize", ftr_phrase("*: leak kind='datatype' count=%d at=a.c:3; %s", count, ending));
}

static void many_handles_from_one_line_are_a_warning(void **state)
{
    (void)state;
    leak_datatypes(10, "exit 0");
    EXPECT(0, "warning leak 0 1", "never freed 10 datatypes made by MPI_Type_dup at a.c:3",
           "that line leaks on ranks 0 and 1");
    leak_datatypes(9, "exit 0");
    EXPECT(0, "note leak 0 1");
    leak_datatypes(0, "exit 0");
    EXPECT_FINDINGS(0);
}

static void duplicate_until_refused(bool frees)
{
    JOB(1, "0: MPI_Init");
    for (int name = 1; name <= 200; name++) {
        job_add("0: MPI_Comm_dup made=comm%d at=a.c:3; handle name=comm%d at=a.c:3", name, name);
        if (frees)
            job_add("0: MPI_Comm_free freed=comm%d", name);
    }
    job_add("0: MPI_Comm_split at=a.c:9 unfinished");
    job_add("0: error class=MPI_ERR_INTERN function='MPI_Comm_split' at=a.c:9 fatal=true");
}

static void leaked_communicators_explain_a_refused_one(void **state)
{
    (void)state;
    duplicate_until_refused(false);
    EXPECT(0, "error leak 0", "MPI_Comm_dup at a.c:3 made 200", "MPI_Comm_split at a.c:9");
    duplicate_until_refused(true);
    EXPECT(0, "error mpi-error 0");
    EXPECT_FINDINGS(1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_request_must_be_completed),
        JOB_TEST(cancelling_does_not_complete_a_request),
        JOB_TEST(many_handles_from_one_line_are_a_warning),
        JOB_TEST(leaked_communicators_explain_a_refused_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
