/* Programs with one fault each: faults SCENARIO [PROVIDER]. With FIXED set, their correct twins. */
#include "net.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

static bool faulty;
static char out[64], in[64];
static struct fi_context contexts[4];

static int try_hints(void)
{
    int result = fi_getinfo(FI_VERSION(1, 11), NULL, NULL, 0, hints, &info);
    if (result != 0 && getenv("ABORT"))
        abort();
    return result != 0;
}

static int big_inject(void)
{
    ask_for(FI_TAGGED, FI_EP_RDM);
    hints->domain_attr->threading = FI_THREAD_DOMAIN;
    hints->tx_attr->inject_size = faulty ? 1 << 24 : 8;
    return try_hints();
}

static int missing_capability(void)
{
    provider = "udp";
    ask_for(FI_MSG | (faulty ? FI_ATOMIC : 0), FI_EP_DGRAM);
    return try_hints();
}

static int wrong_type(void)
{
    provider = "shm";
    ask_for(FI_MSG, faulty ? FI_EP_MSG : FI_EP_RDM);
    return try_hints();
}

static int two_bad_hints(void)
{
    ask_for(FI_MSG, FI_EP_RDM);
    hints->domain_attr->cq_data_size = faulty ? 64 : 4;
    hints->rx_attr->iov_limit = faulty ? 1000 : 1;
    return try_hints();
}

static int misspelt_hint(void)
{
    provider = faulty ? "sokets" : "sockets";
    ask_for(FI_MSG, FI_EP_RDM);
    return try_hints();
}

static int any_provider(void)
{
    return try_hints();
}

/* Correct either way: a probe that fails is followed by one that does not. */
static int fall_back(void)
{
    faulty = true;
    big_inject();
    faulty = false;
    return big_inject();
}

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A faulty program gives up after a while; its twin waits as long as it takes. */
static int send_persistently(bool polls)
{
    long tries = 0;
    double start = seconds();
    while (fi_tsend(left.ep, out, 8, NULL, right.address, 1, &contexts[0]) == -FI_EAGAIN) {
        if (polls)
            progress();
        if (faulty && ++tries > 100 && seconds() - start > 1.2)
            return 1;
    }
    return 0;
}

static int peer_closed(void)
{
    open_pair(FI_TAGGED);
    if (faulty) {
        MUST(fi_close(&right.ep->fid));
        right.ep = NULL;
    }
    return send_persistently(true);
}

static int never_polls(void)
{
    open_pair(FI_TAGGED);
    return send_persistently(!faulty);
}

static int short_buffer(void)
{
    open_pair(FI_TAGGED);
    POST(fi_trecv(right.ep, in, faulty ? 16 : 64, NULL, FI_ADDR_UNSPEC, 1, 0, &contexts[0]));
    POST(fi_tsend(left.ep, out, 64, NULL, right.address, 1, &contexts[1]));
    return await(&right, 1) != 0;
}

/* The error is read only after its endpoint has gone. */
static int late_error(void)
{
    struct fi_cq_err_entry error = {0};
    struct fi_cq_tagged_entry entry;
    open_pair(FI_TAGGED);
    POST(fi_trecv(right.ep, in, 16, NULL, FI_ADDR_UNSPEC, 2, 0, &contexts[0]));
    POST(fi_tsend(left.ep, out, 64, NULL, right.address, 2, &contexts[1]));
    while (fi_cq_read(right.cq, &entry, 1) != -FI_EAVAIL)
        progress();
    fi_close(&right.ep->fid);
    printf("%d\n", fi_cq_readerr(right.cq, &error, 0) == 1 && error.err == FI_ETRUNC);
    return 0;
}

static int read_with_key(void)
{
    struct fid_mr *mr;
    open_pair(FI_RMA);
    MUST(fi_mr_reg(domain, in, sizeof in, FI_REMOTE_READ, 0, 1, 0, &mr, NULL));
    uint64_t at = info->domain_attr->mr_mode & FI_MR_VIRT_ADDR ? (uintptr_t)in : 0;
    POST(fi_read(left.ep, out, 8, NULL, right.address, at, fi_mr_key(mr) + faulty, &contexts[0]));
    return await(&left, 1) != 0;
}

static int wrong_key(void)
{
    provider = "sockets";
    return read_with_key();
}

static int key_in_use(void)
{
    struct fid_mr *regions[2];
    ask_for(FI_RMA, FI_EP_RDM);
    open_domain();
    MUST(fi_mr_reg(domain, in, sizeof in, FI_REMOTE_READ, 0, 7, 0, &regions[0], NULL));
    int failed =
        fi_mr_reg(domain, out, sizeof out, FI_READ, 0, faulty ? 7 : 8, 0, &regions[1], NULL);
    MUST(fi_close(&regions[0]->fid));
    return failed != 0;
}

static int wrong_tag(void)
{
    open_pair(FI_TAGGED);
    POST(fi_trecv(right.ep, in, 64, NULL, FI_ADDR_UNSPEC, 3, 0, &contexts[0]));
    POST(fi_tinject(left.ep, out, 8, right.address, 3 + faulty));
    return await(&right, 1) != 0;
}

/* In the faulty program, progress() leaves the target's queue out. */
static void open_idle_target(uint64_t caps, enum fi_ep_type type)
{
    struct fid_cq *unread;
    ask_for(caps, type);
    hints->domain_attr->data_progress = FI_PROGRESS_MANUAL;
    open_domain();
    prepare_node(&left, 0);
    MUST(fi_cq_open(domain, &cq_attr, &unread, NULL));
    MUST(fi_endpoint(domain, info, &right.ep, NULL));
    MUST(fi_ep_bind(right.ep, &unread->fid, FI_TRANSMIT | FI_RECV));
    MUST(fi_ep_bind(right.ep, &av->fid, 0));
    start_nodes();
    right.cq = faulty ? NULL : unread;
}

/* The first send needs a connection, which the target must accept. */
static int target_never_reads(void)
{
    open_idle_target(FI_TAGGED, FI_EP_RDM);
    MUST(fi_trecv(right.ep, in, sizeof in, NULL, FI_ADDR_UNSPEC, 1, 0, &contexts[1]));
    return send_persistently(true) || await(&left, 1);
}

static int target_never_answers(void)
{
    provider = "udp";
    open_idle_target(FI_MSG, FI_EP_DGRAM);
    MUST(fi_recv(right.ep, in, 8, NULL, FI_ADDR_UNSPEC, &contexts[0]));
    MUST(fi_recv(left.ep, in + 8, 8, NULL, FI_ADDR_UNSPEC, &contexts[1]));
    POST(fi_inject(left.ep, out, 8, right.address));
    if (right.cq && await(&right, 1) == 0)
        POST(fi_inject(right.ep, out, 8, left.address));
    return await(&left, 1);
}

static void leave(int signal)
{
    exit(128 + signal); // NOLINT(bugprone-signal-handler,cert-sig30-c)
}

static int terminated(void)
{
    open_pair(FI_TAGGED);
    (void)signal(SIGTERM, leave);
    return faulty ? kill(getpid(), SIGTERM) : 0;
}

/* Correct either way: a cancelled receive is reported as an error. */
static int cancel(void)
{
    open_pair(FI_TAGGED);
    POST(fi_trecv(right.ep, in, 8, NULL, FI_ADDR_UNSPEC, 1, 0, &contexts[3]));
    MUST(fi_cancel(&right.ep->fid, &contexts[3]));
    return await(&right, 1) != FI_ECANCELED || close_all();
}

static int refused(void)
{
    struct fi_eq_attr attr = {.wait_obj = FI_WAIT_UNSPEC};
    struct fid_eq *eq;
    struct fid_pep *listener;
    size_t size = sizeof right.name;
    ask_for(FI_MSG, FI_EP_MSG);
    open_domain();
    MUST(fi_eq_open(fabric, &attr, &eq, NULL));
    MUST(fi_passive_ep(fabric, info, &listener, NULL));
    MUST(fi_pep_bind(listener, &eq->fid, 0));
    MUST(fi_listen(listener));
    MUST(fi_getname(&listener->fid, right.name, &size));
    prepare_node(&left, 0);
    MUST(fi_ep_bind(left.ep, &eq->fid, 0));
    MUST(fi_connect(left.ep, right.name, NULL, 0));
    uint64_t space[64];
    uint32_t event;
    MUST(fi_eq_sread(eq, &event, space, sizeof space, -1, 0));
    if (!faulty)
        return 0;
    MUST(fi_reject(listener, ((struct fi_eq_cm_entry *)space)->info->handle, NULL, 0));
    struct fi_eq_err_entry error = {0};
    while (fi_eq_read(eq, &event, space, sizeof space, 0) != -FI_EAVAIL)
        progress();
    return fi_eq_readerr(eq, &error, 0) > 0;
}

static int region_left_open(void)
{
    struct fid_mr *regions[3];
    ask_for(FI_RMA, FI_EP_RDM);
    open_domain();
    MUST(fi_close(&av->fid));
    for (size_t i = 0; i < COUNT(regions); i++)
        MUST(fi_mr_reg(domain, in, 8 * (i + 1), FI_REMOTE_WRITE, 0, i, 0, &regions[i], NULL));
    for (size_t i = faulty ? 2 : 0; i < COUNT(regions); i++)
        MUST(fi_close(&regions[i]->fid));
    return fi_close(&domain->fid) != 0;
}

static int queue_before_endpoint(void)
{
    open_pair(FI_MSG);
    if (!faulty)
        MUST(fi_close(&left.ep->fid));
    return fi_close(&left.cq->fid) != 0;
}

static int fabric_before_domain(void)
{
    ask_for(FI_MSG, FI_EP_MSG);
    open_domain();
    bool busy = fi_close(&fabric->fid) != 0;
    return faulty ? busy : close_all(); /* the twin tries again in the right order */
}

int main(int argc, char **argv)
{
    static const struct scenario scenarios[] = {
        {"big-inject", big_inject},
        {"missing-capability", missing_capability},
        {"wrong-type", wrong_type},
        {"two-bad-hints", two_bad_hints},
        {"misspelt-hint", misspelt_hint},
        {"any-provider", any_provider},
        {"fall-back", fall_back},
        {"peer-closed", peer_closed},
        {"never-polls", never_polls},
        {"target-never-reads", target_never_reads},
        {"target-never-answers", target_never_answers},
        {"short-buffer", short_buffer},
        {"late-error", late_error},
        {"wrong-key", wrong_key},
        {"wrong-key-on-tcp", read_with_key},
        {"key-in-use", key_in_use},
        {"wrong-tag", wrong_tag},
        {"terminated", terminated},
        {"cancel", cancel},
        {"refused", refused},
        {"region-left-open", region_left_open},
        {"queue-before-endpoint", queue_before_endpoint},
        {"fabric-before-domain", fabric_before_domain},
    };
    (void)argc;
    faulty = !getenv("FIXED");
    return run_scenario(scenarios, COUNT(scenarios), argv);
}
