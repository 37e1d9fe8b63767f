/* Slow transports, and failures of UCX. Each faulty job has a sound or harmless twin. */
#include "job.h"

#define TWO_HOSTS "0: start host=a", "1: start host=b ucx_addresses=['ucx://1']"
#define ONE_HOST "*: start host=a", "1: start ucx_addresses=['ucx://1']"
#define RDMA "start rdma_devices=['mlx5_0:1']"
#define EP(transports) "0: handle name=ucp_ep1 peer=<ucx://1> transports=[" transports "]"
#define SEND "0: ucp_tag_send_nbx ep=ucp_ep1 bytes=800 at=a.c:9"
#define NO_DEVICE "ucp_init_version ret=UCS_ERR_NO_DEVICE at=m.c:5"

static void tcp_is_slow_only_if_it_is_used_and_both_hosts_have_rdma(void **state)
{
    (void)state;
    JOB(2, TWO_HOSTS, "*: " RDMA, "0: start environment={UCX_TLS='tcp'}", EP("'tcp/eth0'"), SEND,
        "*: exit 0");
    EXPECT(0, "warning slow-transport 0", "from a to b went over TCP", "800 bytes in 1 transfer",
           "tcp/eth0", "mlx5_0:1", "UCX_TLS=tcp");
    JOB(2, TWO_HOSTS, "0: " RDMA, EP("'tcp/eth0'"), SEND, "*: exit 0");
    EXPECT_FINDINGS(0);
    JOB(2, TWO_HOSTS, "*: " RDMA, EP("'tcp/eth0'"), "*: exit 0");
    EXPECT_FINDINGS(0);
    JOB(2, TWO_HOSTS, "*: " RDMA, EP("'rc_mlx5/mlx5_0:1' 'tcp/eth0'"), SEND, "*: exit 0");
    EXPECT_FINDINGS(0);
}

#define OVER(provider)                                                                             \
    "1: start fabric_addresses=['10.0.0.1:7']", "0: handle name=ep1 provider=<" provider ">",      \
        "0: fi_tsend ep=ep1 peer=<10.0.0.1:7> len=8000000", "*: exit 0"

static void libfabric_is_judged_by_its_provider(void **state)
{
    (void)state;
    JOB(2, TWO_HOSTS, "*: " RDMA, OVER("tcp"));
    EXPECT(0, "warning slow-transport 0", "libfabric sent 8000000 bytes", "tcp", "!limits");
    JOB(2, TWO_HOSTS, "*: " RDMA, OVER("verbs"));
    EXPECT_FINDINGS(0);
    JOB(2, ONE_HOST, OVER("verbs"));
    EXPECT(0, "note slow-transport 0", "without shared memory");
    JOB(2, ONE_HOST, OVER("efa"));
    EXPECT_FINDINGS(0);
}

static void ranks_of_one_host_should_share_memory(void **state)
{
    (void)state;
    JOB(2, ONE_HOST, EP("'tcp/lo' 'cuda_copy/cuda'"), SEND, "*: exit 0");
    EXPECT(0, "note slow-transport 0", "ranks on a talk to each other without shared memory",
           "sent 800 bytes");
    JOB(2, ONE_HOST, EP("'tcp/lo'"), SEND, "0: ucp_tag_send_nbx ep=ucp_ep1", "*: exit 0");
    EXPECT(0, "note slow-transport 0", "sent at least 800 bytes in 2 transfers");
    JOB(2, ONE_HOST, EP("'sysv/memory' 'tcp/lo'"), SEND, "*: exit 0");
    EXPECT_FINDINGS(0);
}

static void no_transport_is_an_error_only_if_ucx_was_needed(void **state)
{
    (void)state;
    JOB(1, "0: start mpi_abi=mpich environment={UCX_TLS='rc'}",
        "0: MPI_Init at=a.c:2 unfinished; " NO_DEVICE "; exit 1");
    EXPECT(0, "error no-provider 0", "inside MPI_Init at a.c:2", "left by UCX_TLS=rc");
    JOB(1, "0: start mpi_abi=openmpi; MPI_Init unfinished; " NO_DEVICE "; exit 1");
    EXPECT(1, "warning no-provider 0", "!likely cause");
    JOB(1, "0: MPI_Init unfinished; " NO_DEVICE "; return; MPI_Finalize; exit 0");
    EXPECT(0, "note no-provider 0", "MPI went on without it");
    JOB(1, "0: " NO_DEVICE "; ucp_init_version; exit 0");
    EXPECT_FINDINGS(0);
}

static void an_unreachable_peer_is_named_with_both_settings(void **state)
{
    (void)state;
    JOB(2, TWO_HOSTS, "0: start environment={UCX_TLS='tcp'}", "1: start environment={UCX_TLS='sm'}",
        "0: ucp_ep_create peer=<ucx://1> ret=UCS_ERR_UNREACHABLE; exit 1", "1: exit 0");
    EXPECT(0, "error no-provider 0", "to rank 1 on b", "UCX_TLS=tcp here and UCX_TLS=sm there");
}

static void a_timeout_names_the_peer_and_the_mpi_call(void **state)
{
    (void)state;
    JOB(2, TWO_HOSTS, "*: MPI_Init", EP("'rc_mlx5/mlx5_0:1'"),
        "0: MPI_Send dest=1 at=a.c:7 unfinished",
        "0: ucp_err_handler_cb ep=ucp_ep1 status=UCS_ERR_ENDPOINT_TIMEOUT; exit 1",
        "1: sleep 5; running");
    EXPECT(0, "error completion-error 0", "to rank 1 on b, in MPI_Send at a.c:7",
           "did not answer in time", "rank 1 was still running");
    JOB(2, TWO_HOSTS, EP("'tcp/eth0'"), "1: exit 0",
        "0: ucp_err_handler_cb ep=ucp_ep1 status=UCS_ERR_CONNECTION_RESET; exit 0");
    EXPECT_FINDINGS(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(tcp_is_slow_only_if_it_is_used_and_both_hosts_have_rdma),
        JOB_TEST(libfabric_is_judged_by_its_provider),
        JOB_TEST(ranks_of_one_host_should_share_memory),
        JOB_TEST(no_transport_is_an_error_only_if_ucx_was_needed),
        JOB_TEST(an_unreachable_peer_is_named_with_both_settings),
        JOB_TEST(a_timeout_names_the_peer_and_the_mpi_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
