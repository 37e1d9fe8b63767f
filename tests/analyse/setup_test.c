/* How a job was started and traced. Each faulty job has a sound twin. */
#include "job.h"

#define WORK "*: MPI_Init at=a.c:3; MPI_Finalize; exit 0"
#define SINGLETON "*: start rank=0 world_size=1 launcher_size=2 mpi_library='MPICH Version: 4.0'"

static void a_foreign_launcher_makes_worlds_of_one(void **state)
{
    (void)state;
    JOB(2, SINGLETON " launcher=openmpi mpi_abi=mpich", "1: start world=1 launcher_rank=1", WORK);
    EXPECT(0, "error launcher-mismatch", "2 worlds of size 1", "Open MPI's mpirun",
           "\"MPICH Version: 4.0\"", "MPI_Init at a.c:3");
    JOB(2, "*: start launcher=hydra mpi_abi=mpich rank_source=mpi", WORK);
    EXPECT_FINDINGS(0);
}

static void different_commands_may_be_meant_to_run_alone(void **state)
{
    (void)state;
    JOB(2, SINGLETON " launcher=slurm command=['app' 'one']",
        "1: start world=1 launcher_rank=1",
        WORK);
    EXPECT(0, "error launcher-mismatch", "give srun the --mpi");
    job_add("1: start command=['app' 'two']");
    EXPECT(0, "warning launcher-mismatch", "may not belong");
}

static void a_rank_may_start_a_serial_mpi_program(void **state)
{
    (void)state;
    JOB(3, "0-1: start world_size=2 rank_source=mpi",
        "2: start rank=0 world=1 world_size=1 launcher_size=2 launcher=openmpi mpi_abi=mpich",
        WORK);
    EXPECT_FINDINGS(0);
}

static void more_ranks_than_cores_is_a_note_unless_there_is_an_error(void **state)
{
    (void)state;
    JOB(3, "*: start cpus='0-1' online_cpus=8", WORK);
    EXPECT(0, "note setup 0 1 2", "3 ranks share 2 cores on node0", "the host has 8");
    job_add("2: start host=node1");
    EXPECT_FINDINGS(0);
    JOB(3, "*: start cpus='0-1'; MPI_Init; exit 1");
    EXPECT(0, "error early-exit");
    EXPECT_FINDINGS(1);
}

static void the_rank_with_another_library_is_named(void **state)
{
    (void)state;
    JOB(3, "*: start mpi_library='MPICH 4.0'", WORK);
    EXPECT_FINDINGS(0);
    job_add("1: start mpi_library='MPICH 4.3'");
    EXPECT(0, "note setup 1", "their MPI library", "ranks 0 and 2: MPICH 4.0", "rank 1: MPICH 4.3");
}

static void only_settings_of_libfabric_must_agree(void **state)
{
    (void)state;
    JOB(3, "*: start environment={FI_TCP_IFACE='eth0'}", WORK);
    job_add("2: start environment={FI_TCP_IFACE='eth0' PMI_RANK='2'}");
    EXPECT_FINDINGS(0);
    job_add("2: start environment={}");
    EXPECT(0, "note setup 2", "differ in FI_TCP_IFACE", "rank 2: not set");
}

static void ranks_outside_the_largest_group_of_providers_are_named(void **state)
{
    (void)state;
    JOB(3, "*: start fabric_providers=['tcp']", WORK);
    EXPECT_FINDINGS(0);
    job_add("0: start fabric_providers=['udp']");
    EXPECT(0, "note setup 0", "same libfabric provider", "tcp\"]: ranks 1 and 2", "udp\"]: rank 0");
}

static void a_partial_trace_is_said_to_be_one_and_blames_nobody(void **state)
{
    (void)state;
    static const char *const gaps[][2] = {
        {"dropped reason=paused", "MPI_Pcontrol"},
        {"dropped reason=damaged", "cut off or damaged"},
        {"dropped reason=no-room", "no room"},
        {"dropped reason=max-size calls=9", "calls were dropped because"},
        {"start calls_filter='MPI_Init,MPI_Finalize'; MPI_Send dest=MPI_PROC_NULL",
         "FITRACE_CALLS"},
    };
    for (size_t index = 0; index < FTR_COUNT(gaps); index++) {
        JOB(2, "*: MPI_Init", "0: MPI_Send dest=1");
        job_add("1: %s", gaps[index][0]);
        job_add("*: MPI_Finalize; exit 0");
        EXPECT(0, "note setup 1", "the trace of rank 1 is partial", gaps[index][1]);
        EXPECT_FINDINGS(1);
    }
    JOB(2, "*: MPI_Init", "0: MPI_Send dest=1", "*: MPI_Finalize; exit 0");
    EXPECT(0, "error unmatched-message");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_foreign_launcher_makes_worlds_of_one),
        JOB_TEST(different_commands_may_be_meant_to_run_alone),
        JOB_TEST(a_rank_may_start_a_serial_mpi_program),
        JOB_TEST(more_ranks_than_cores_is_a_note_unless_there_is_an_error),
        JOB_TEST(the_rank_with_another_library_is_named),
        JOB_TEST(only_settings_of_libfabric_must_agree),
        JOB_TEST(ranks_outside_the_largest_group_of_providers_are_named),
        JOB_TEST(a_partial_trace_is_said_to_be_one_and_blames_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
