/* Messages, their arguments and their buffers. */
#include "mpi_job.h"

static void send_and_receive(const char *sent, const char *room)
{
    FINISHED_JOB(2, ftr_phrase("0: MPI_Send dest=1 %s", sent),
                 ftr_phrase("1: MPI_Recv source=0 %s", room));
}

static void a_message_may_be_shorter_than_its_receive_but_not_longer(void **state)
{
    (void)state;
    send_and_receive("count=3", "count=2");
    EXPECT(0, "error truncation 0 1", "sent 12 bytes (3 MPI_INT)", "has room for 8 bytes",
           "reported no error");
    send_and_receive("count=3", "count=4 status=(0 0 12 0 false)");
    EXPECT_FINDINGS(0);
}

static void a_message_must_be_received_as_its_type(void **state)
{
    (void)state;
    send_and_receive("datatype=MPI_FLOAT", "datatype=MPI_INT");
    EXPECT(0, "error type-mismatch 0 1", "sent as MPI_FLOAT but received as MPI_INT");
    send_and_receive("datatype=MPI_FLOAT", "datatype=MPI_FLOAT");
    EXPECT_FINDINGS(0);
}

static void a_message_is_unmatched_once_its_receiver_has_finished(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Send dest=1 tag=4");
    EXPECT(0, "error unmatched-message 0 1", "tag 4", "rank 1 went on to MPI_Finalize");
    JOB(2, "*: MPI_Init", "0: MPI_Send dest=1 tag=4", "*: running");
    EXPECT_FINDINGS(0);
}

static void a_ready_send_must_follow_its_receive(void **state)
{
    (void)state;
    FINISHED_JOB(2, "0: MPI_Rsend dest=1", "1: sleep 0.1; MPI_Recv source=0");
    EXPECT(0, "warning mpi-error 0 1", "ready send before rank 1 had posted");
    FINISHED_JOB(2, "1: MPI_Irecv source=0 request=request1", "0: sleep 0.1; MPI_Rsend dest=1",
                 "1: MPI_Wait request=request1");
    EXPECT_FINDINGS(0);
}

static void send_to_nobody(const char *arguments)
{
    FINISHED_JOB(1, "0: start mpi_tag_ub=50000",
                 ftr_phrase("0: MPI_Send dest=MPI_PROC_NULL %s", arguments));
}

static void an_invalid_argument_that_mpi_accepted_is_an_error(void **state)
{
    (void)state;
    send_to_nobody("tag=50001");
    EXPECT(0, "error mpi-error 0", "MPI_TAG_UB, which is 50000", "this MPI raised no error");
    send_to_nobody("count=-2000000000");
    EXPECT(0, "error mpi-error 0", "it may be 2294967296, which overflows an int");
    send_to_nobody("send_buffer=0");
    EXPECT(0, "error mpi-error 0", "with a null pointer");
    send_to_nobody("tag=50000 count=0 send_buffer=0");
    EXPECT_FINDINGS(0);
}

static void a_refused_argument_is_added_to_the_error(void **state)
{
    (void)state;
    JOB(2, "*: MPI_Init", "0: MPI_Send dest=2 at=a.c:3 unfinished", "0: error class=MPI_ERR_RANK function='MPI_Send' at=a.c:3 fatal=true");
    EXPECT(0, "error mpi-error 0", "failed with MPI_ERR_RANK", "has 2 ranks: 0 to 1");
    EXPECT_FINDINGS(1);
}

/* The first receive has room for 16 bytes at 0x1000, and gets so many. */
static void two_receives(int first_bytes, const char *second_buffer)
{
    FINISHED_JOB(
        2, "0: MPI_Irecv source=1 count=4 recv_buffer=0x1000 request=request1",
        ftr_phrase("0: MPI_Irecv source=1 count=4 recv_buffer=%s request=request2", second_buffer),
        ftr_phrase("1: MPI_Send dest=0 count=%d; MPI_Send dest=0 count=4", first_bytes / 4),
        ftr_phrase("0: MPI_Wait request=request1 status=(1 0 %d 0 false)", first_bytes),
        "0: MPI_Wait request=request2");
}

static void receives_overlap_by_the_bytes_that_they_got(void **state)
{
    (void)state;
    two_receives(16, "0x1008");
    EXPECT(0, "error buffer-overlap 0", "the first byte in both is 0x1008");
    two_receives(16, "0x1000");
    EXPECT(0, "warning buffer-overlap 0", "harmless only if the data is never used");
    two_receives(16, "0x1010");
    EXPECT_FINDINGS(0);
    two_receives(8, "0x1008");
    EXPECT_FINDINGS(0);
}

static void sends_may_share_a_buffer_but_not_with_a_receive(void **state)
{
    (void)state;
    FINISHED_JOB(1, "0: MPI_Sendrecv dest=0 source=0 send_buffer=0x1000 recv_buffer=0x1002");
    EXPECT(0, "error buffer-overlap 0", "gave one call the same memory");
    FINISHED_JOB(2, "0: MPI_Isend dest=1 send_buffer=0x1000 request=request1",
                 "0: MPI_Isend dest=1 send_buffer=0x1000 request=request2",
                 "1: MPI_Recv source=0; MPI_Recv source=0",
                 "0: MPI_Waitall requests=[request1 request2]");
    EXPECT_FINDINGS(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_message_may_be_shorter_than_its_receive_but_not_longer),
        JOB_TEST(a_message_must_be_received_as_its_type),
        JOB_TEST(a_message_is_unmatched_once_its_receiver_has_finished),
        JOB_TEST(a_ready_send_must_follow_its_receive),
        JOB_TEST(an_invalid_argument_that_mpi_accepted_is_an_error),
        JOB_TEST(a_refused_argument_is_added_to_the_error),
        JOB_TEST(receives_overlap_by_the_bytes_that_they_got),
        JOB_TEST(sends_may_share_a_buffer_but_not_with_a_receive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
