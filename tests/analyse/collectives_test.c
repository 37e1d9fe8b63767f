/* Collectives whose members disagree. */
#include "mpi_job.h"

/* Ranks 0 and 1 make the one call, and rank 2 the other. */
static void two_against_one(const char *usual, const char *other)
{
    FINISHED_JOB(3, ftr_phrase("0-1: %s", usual), ftr_phrase("2: %s", other));
}

static void the_minority_is_blamed_for_another_call_root_or_reduction(void **state)
{
    (void)state;
    two_against_one("MPI_Allreduce", "MPI_Barrier");
    EXPECT(0, "error collective-mismatch 2", "disagree on the call",
           "ranks 0 and 1: MPI_Allreduce");
    two_against_one("MPI_Reduce root=0", "MPI_Reduce root=1");
    EXPECT(0, "error collective-mismatch 2", "disagree on the root", "rank 2: root 1");
    two_against_one("MPI_Allreduce op=MPI_SUM", "MPI_Allreduce op=MPI_MAX");
    EXPECT(0, "error collective-mismatch 2", "disagree on the reduction", "rank 2: MPI_MAX");
    two_against_one("MPI_Reduce root=1 op=MPI_MAX", "MPI_Reduce root=1 op=MPI_MAX");
    EXPECT_FINDINGS(0);
}

static void calls_after_a_mismatch_are_not_reported_again(void **state)
{
    (void)state;
    two_against_one("MPI_Allreduce; MPI_Barrier at=a.c:1", "MPI_Barrier; MPI_Allreduce at=a.c:2");
    EXPECT(0, "error collective-mismatch 2", "collective number 1");
    EXPECT_FINDINGS(1);
}

static void sizes_and_types_must_be_equal(void **state)
{
    (void)state;
    two_against_one("MPI_Allreduce count=2", "MPI_Allreduce count=3");
    EXPECT(0, "error collective-mismatch 0 2", "disagree on the size");
    two_against_one("MPI_Allreduce", "MPI_Allreduce datatype=MPI_FLOAT");
    EXPECT(0, "error type-mismatch 0 2", "sent as MPI_INT but received as MPI_FLOAT");
    two_against_one("MPI_Allreduce count=3", "MPI_Allreduce count=3");
    EXPECT_FINDINGS(0);
}

static void gather_counts(const char *counts)
{
    FINISHED_JOB(3, ftr_phrase("0: MPI_Gatherv recv_counts=%s", counts), "1: MPI_Gatherv",
                 "2: MPI_Gatherv send_count=3");
}

static void each_block_of_a_gather_is_compared(void **state)
{
    (void)state;
    gather_counts("[1 1 2]");
    EXPECT(0, "error collective-mismatch 0 2", "rank 2 sends 12 bytes", "rank 0 expects 8 bytes");
    gather_counts("[1 1 3]");
    EXPECT_FINDINGS(0);
}

static void neighbours_exchange(int expected)
{
    FINISHED_JOB(2, "*: MPI_Dist_graph_create_adjacent made=comm1",
                 "0: handle name=comm1 sources=[1] destinations=[1]",
                 "1: handle name=comm1 sources=[0] destinations=[0]",
                 "0: MPI_Neighbor_alltoall comm=comm1 send_count=2",
                 ftr_phrase("1: MPI_Neighbor_alltoall comm=comm1 recv_count=%d", expected));
}

static void neighbours_are_compared_along_each_edge(void **state)
{
    (void)state;
    neighbours_exchange(1);
    EXPECT(0, "error collective-mismatch 0 1", "rank 0 sends 8 bytes", "rank 1 expects 4 bytes");
    neighbours_exchange(2);
    EXPECT_FINDINGS(0);
}

static void a_skipped_collective_blames_the_fewer_ranks(void **state)
{
    (void)state;
    FINISHED_JOB(3, "0-1: MPI_Bcast");
    EXPECT(0, "error collective-mismatch 2", "not all ranks called", "went on to MPI_Finalize");
    FINISHED_JOB(3, "0: MPI_Bcast");
    EXPECT(0, "error collective-mismatch 0", "not all ranks called");
    FINISHED_JOB(3, "*: MPI_Bcast");
    EXPECT_FINDINGS(0);
}

static void two_communicators_must_be_used_in_one_order(void **state)
{
    (void)state;
    FINISHED_JOB(2, DUPLICATE_WORLD, "0: MPI_Bcast; MPI_Bcast comm=comm1",
                 "1: MPI_Bcast comm=comm1; MPI_Bcast");
    EXPECT(0, "warning collective-mismatch 0 1", "in opposite orders");
    FINISHED_JOB(2, DUPLICATE_WORLD, "0: MPI_Bcast thread=1; MPI_Bcast comm=comm1 thread=2",
                 "1: MPI_Bcast comm=comm1 thread=2; MPI_Bcast thread=1");
    EXPECT_FINDINGS(0);
    FINISHED_JOB(2, DUPLICATE_WORLD, "*: MPI_Bcast; MPI_Bcast comm=comm1");
    EXPECT_FINDINGS(0);
}

static void a_reduction_must_be_defined_for_its_type(void **state)
{
    (void)state;
    FINISHED_JOB(2, "*: MPI_Allreduce op=MPI_BAND datatype=MPI_DOUBLE");
    EXPECT(0, "warning mpi-error 0 1", "MPI_BAND, which is not defined for MPI_DOUBLE");
    FINISHED_JOB(2, "*: MPI_Allreduce op=MPI_BAND datatype=MPI_INT");
    EXPECT_FINDINGS(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(the_minority_is_blamed_for_another_call_root_or_reduction),
        JOB_TEST(calls_after_a_mismatch_are_not_reported_again),
        JOB_TEST(sizes_and_types_must_be_equal),
        JOB_TEST(each_block_of_a_gather_is_compared),
        JOB_TEST(neighbours_are_compared_along_each_edge),
        JOB_TEST(a_skipped_collective_blames_the_fewer_ranks),
        JOB_TEST(two_communicators_must_be_used_in_one_order),
        JOB_TEST(a_reduction_must_be_defined_for_its_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
