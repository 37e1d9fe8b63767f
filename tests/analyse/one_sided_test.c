/* One-sided calls: their epochs, their targets and their buffers. */
#include "mpi_job.h"

#define PUT "MPI_Put win=win1 target=1 target_disp=0 target_count=1 target_type=MPI_INT"
#define LOCK "MPI_Win_lock win=win1 target=1 lock_type=MPI_LOCK_SHARED epoch=none"
#define UNLOCK "MPI_Win_unlock win=win1 target=1 epoch=lock"

static void on_window(const char *calls_of_rank_0)
{
    FINISHED_JOB(2, CREATE_WINDOW, ftr_phrase("0: %s", calls_of_rank_0),
                 "*: MPI_Win_free freed=win1");
}

static void a_transfer_needs_an_epoch_that_is_closed(void **state)
{
    (void)state;
    on_window(PUT " epoch=none");
    EXPECT(0, "error rma-sync 0", "outside any epoch");
    on_window(LOCK ";" PUT " epoch=lock");
    EXPECT(0, "error rma-sync 0", "and left an epoch open", "went on to MPI_Win_free");
    on_window("MPI_Win_unlock win=win1 target=1 epoch=none");
    EXPECT(0, "error rma-sync 0", "without holding that lock");
    on_window(LOCK ";" PUT " epoch=lock;" UNLOCK);
    EXPECT_FINDINGS(0);
}

static void put_after_fence(const char *closing)
{
    FINISHED_JOB(2, CREATE_WINDOW, "*: MPI_Win_fence win=win1 epoch=none",
                 ftr_phrase("0: %s epoch=fence", PUT),
                 ftr_phrase("*: %s; MPI_Win_free freed=win1", closing));
}

static void a_fence_must_complete_a_transfer(void **state)
{
    (void)state;
    put_after_fence("MPI_Barrier");
    EXPECT(0, "error rma-sync 0", "no fence completed it");
    put_after_fence("MPI_Win_fence win=win1 epoch=fence assert=MPI_MODE_NOPRECEDE");
    EXPECT(0, "error rma-sync 0", "asserts MPI_MODE_NOPRECEDE");
    put_after_fence("MPI_Win_fence win=win1 epoch=fence assert=0");
    EXPECT_FINDINGS(0);
}

static void locked_put(const char *arguments)
{
    on_window(ftr_phrase(LOCK ";" PUT " epoch=lock %s;" UNLOCK, arguments));
}

static void a_transfer_must_suit_its_target(void **state)
{
    (void)state;
    locked_put("target_disp=10");
    EXPECT(0, "error rma-sync 0", "it covers bytes 40 to 43", "rank 1 has 40 bytes");
    locked_put("send_count=2");
    EXPECT(0, "error truncation 0", "the origin gives 8 bytes");
    locked_put("target_type=MPI_FLOAT");
    EXPECT(0, "error type-mismatch 0", "sent as MPI_INT but received as MPI_FLOAT");
    locked_put("target_disp=9");
    EXPECT_FINDINGS(0);
}

/* Always into the same buffer. */
#define GET                                                                                        \
    "MPI_Get win=win1 target=1 target_disp=0 target_count=1 target_type=MPI_INT epoch=lock "       \
    "recv_buffer=0x1000"

static void a_buffer_is_free_again_only_after_a_synchronization(void **state)
{
    (void)state;
    on_window(LOCK ";" GET ";" GET ";" UNLOCK);
    EXPECT(0, "warning buffer-overlap 0", "the first byte in both is 0x1000");
    on_window(LOCK ";" GET "; MPI_Win_flush win=win1 target=1 epoch=lock;" GET ";" UNLOCK);
    EXPECT_FINDINGS(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_transfer_needs_an_epoch_that_is_closed),
        JOB_TEST(a_fence_must_complete_a_transfer),
        JOB_TEST(a_transfer_must_suit_its_target),
        JOB_TEST(a_buffer_is_free_again_only_after_a_synchronization),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
