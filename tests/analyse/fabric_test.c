/* Faults in the use of libfabric. Each faulty job has a sound or harmless twin. */
#include "job.h"

#define NOTHING_FOUND "fi_getinfo hints=info1 ret=-FI_ENODATA at=a.c:5"
#define SEND "fi_tsend ep=ep1 peer=<10.0.0.1:7> at=a.c:9"
#define POLL "fi_cq_read cq=cq1 at=a.c:10"
/* Rank 1 opens the endpoint that SEND addresses. */
#define PEER                                                                                       \
    "1: start fabric_addresses=['10.0.0.1:7']",                                                    \
        "1: attr name=info1 fi_info={domain_attr={data_progress=FI_PROGRESS_MANUAL}}",             \
        "1: fi_cq_open cq=cq1 at=b.c:3; handle name=cq1 at=b.c:3; fi_endpoint info=info1 ep=ep1",  \
        "1: handle name=ep1 address=<10.0.0.1:7> bindings=[{fid=cq1 flags=FI_RECV}]"

static void no_provider_is_a_fault_unless_a_later_search_succeeds(void **state)
{
    (void)state;
    JOB(2, "*: start environment={FI_PROVIDER='tpc'}; " NOTHING_FOUND,
        "1: probe complete=true providers=['tcp' 'udp']; exit 1");
    EXPECT(0, "error no-provider 0 1", "for rank 1", "a.c:5", "misspelling of \"tcp\"",
           "1 more found none");
    JOB(1, "0: " NOTHING_FOUND "; fi_getinfo hints=info2; exit 0");
    EXPECT_FINDINGS(0);
}

static void the_hint_in_the_way_is_named(void **state)
{
    (void)state;
    JOB(1, "0: " NOTHING_FOUND,
        "0: probe complete=true provider='tcp' relax=[{hint='caps' drop=FI_HMEM}]; exit 1");
    EXPECT(0, "error no-provider 0", "the hint caps cannot be met; leave out [FI_HMEM]",
           "finds tcp");
}

static void open_mpi_needs_libfabric_only_if_told_to_use_it(void **state)
{
    (void)state;
    JOB(1, "0: start mpi_abi=mpich; MPI_Init at=a.c:2 unfinished; " NOTHING_FOUND "; exit 1");
    EXPECT(0, "error no-provider 0", "inside MPI_Init at a.c:2");
    job_add("0: start mpi_abi=openmpi");
    EXPECT(1, "warning no-provider 0");
    job_add("0: start environment={OMPI_MCA_mtl='ofi'}");
    EXPECT(0, "error no-provider 0");
    JOB(1, "0: MPI_Init unfinished; " NOTHING_FOUND "; return; MPI_Finalize; exit 0");
    EXPECT_FINDINGS(0);
}

static void a_busy_object_must_be_closed_in_the_end(void **state)
{
    (void)state;
    JOB(1, "0: fi_mr_reg mr=mr1 at=a.c:4",
        "0: fi_close fid=domain1 at=a.c:8 ret=-FI_EBUSY child_count=1 children=[{name=mr1 at=a.c:4}]",
        "0: running");
    EXPECT(0, "warning busy-close 0", "domain1 at a.c:8", "mr1, from fi_mr_reg at a.c:4");
    job_add("0: fi_close fid=mr1; fi_close fid=domain1; exit 0");
    EXPECT_FINDINGS(0);
}

static void a_failed_completion_names_its_operation(void **state)
{
    (void)state;
    JOB(1, "0: fi_trecv ep=ep1 at=a.c:4",
        "0: fi_cq_readerr cq=cq1 ret=1 at=a.c:8 entries=[{err=FI_ETRUNC olen=16 posted_at=a.c:4}]",
        "0: exit 1");
    EXPECT(0, "error completion-error 0", "FI_ETRUNC for fi_trecv at a.c:4", "16 bytes longer");
    EXPECT(1, "note failed-exit 0");
}

static void a_cancelled_write_is_a_fault_unless_the_program_asked(void **state)
{
    (void)state;
    for (int asked = 0; asked < 2; asked++) {
        JOB(1, "0: fi_write ep=ep1 at=a.c:4");
        if (asked)
            job_add("0: fi_cancel");
        job_add("0: fi_cq_readerr ret=1 entries=[{err=FI_ECANCELED posted_at=a.c:4}]; exit 0");
        EXPECT_FINDINGS(!asked);
        if (!asked)
            EXPECT(0, "warning completion-error 0", "the program cancelled nothing");
    }
}

static void retries_are_a_fault_until_one_gets_through(void **state)
{
    (void)state;
    JOB(1, "0: " SEND " repeat=500 dur=12", "0: running");
    EXPECT(0, "error retry-storm 0", "500 times in 12 s", "read no completion queue");
    job_add("0: " SEND);
    EXPECT_FINDINGS(0);
    JOB(1, "0: " SEND " repeat=500 dur=0.5", "0: running");
    EXPECT_FINDINGS(0);
}

static void retries_are_explained_by_the_state_of_the_peer(void **state)
{
    (void)state;
    JOB(2, PEER, "0: " SEND " repeat=500 dur=12; " POLL " repeat=500 dur=12", "*: running");
    EXPECT(0, "error retry-storm 0 1", "10.0.0.1:7 (rank 1)",
           "never read its completion queue cq1, opened at b.c:3");
    job_add("1: " POLL " repeat=2");
    EXPECT(0, "error retry-storm 0", "it kept polling");
    job_add("1: fi_close fid=ep1 at=b.c:9");
    EXPECT(0, "error retry-storm 0", "ep1, which rank 1 closed at b.c:9");
}

static void long_polling_is_a_note_unless_the_peer_never_reads(void **state)
{
    (void)state;
    JOB(2, PEER, "0: " SEND "; " POLL " repeat=500 dur=3", "*: running");
    EXPECT(0, "warning straggler 0 1", "waited 3.0 s in fi_cq_read at a.c:10", "never read");
    job_add("1: " POLL " repeat=2");
    EXPECT(0, "note straggler 0", "fi_tsend at a.c:9", "!likely cause");
    job_add("0: " POLL " ret=1");
    EXPECT_FINDINGS(0);
}

static void a_failed_call_explains_an_exit_unless_the_program_went_on(void **state)
{
    (void)state;
    JOB(1, "0: fi_mr_reg ret=-FI_ENOMEM at=a.c:4; fi_close fid=domain1; exit 1");
    EXPECT(0, "error early-exit 0", "after fi_mr_reg at a.c:4 had failed with -FI_ENOMEM");
    JOB(1, "0: fi_mr_reg ret=-FI_ENOMEM; fi_mr_reg mr=mr1; exit 1");
    EXPECT(0, "error failed-exit 0");
    EXPECT_FINDINGS(1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(no_provider_is_a_fault_unless_a_later_search_succeeds),
        JOB_TEST(the_hint_in_the_way_is_named),
        JOB_TEST(open_mpi_needs_libfabric_only_if_told_to_use_it),
        JOB_TEST(a_busy_object_must_be_closed_in_the_end),
        JOB_TEST(a_failed_completion_names_its_operation),
        JOB_TEST(a_cancelled_write_is_a_fault_unless_the_program_asked),
        JOB_TEST(retries_are_a_fault_until_one_gets_through),
        JOB_TEST(retries_are_explained_by_the_state_of_the_peer),
        JOB_TEST(long_polling_is_a_note_unless_the_peer_never_reads),
        JOB_TEST(a_failed_call_explains_an_exit_unless_the_program_went_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
