/* Data transfers and their completions: transfers SCENARIO [PROVIDER] */
#include "net.h"

#include <errno.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static char out[64] = "payload-that-must-not-be-logged", in[4096];
static struct fi_context contexts[256];

static int exchange(void)
{
    POST(fi_trecv(right.ep, in, sizeof in, NULL, left.address, 7, 0, &contexts[0]));
    POST(fi_tsend(left.ep, out, sizeof out, NULL, right.address, 7, &contexts[1]));
    return await(&left, 1) || await(&right, 1) || strcmp(in, out) != 0;
}

static int tagged(void)
{
    open_pair(FI_TAGGED | FI_DIRECTED_RECV);
    return exchange() || close_all();
}

static int formats(void)
{
    cq_attr.format = (enum fi_cq_format)strtol(getenv("FORMAT") ?: "0", NULL, 10);
    return tagged();
}

/* tcp serves this threading model with a domain that it knows by the address of its table. */
static int thread_completion(void)
{
    ask_for(FI_TAGGED | FI_RMA, FI_EP_RDM);
    hints->domain_attr->threading = FI_THREAD_COMPLETION;
    open_nodes();
    struct fid_mr *mr;
    MUST(fi_mr_reg(domain, in, sizeof in, FI_REMOTE_WRITE, 0, 1, 0, &mr, NULL));
    return exchange() || fi_close(&mr->fid) || close_all();
}

static int vectors(void)
{
    open_pair(FI_MSG | FI_TAGGED);
    struct iovec parts[] = {{out, 10}, {out + 10, 20}};
    struct fi_msg_tagged message = {parts, NULL, 2, right.address, 9, 0, &contexts[1], 0x55};
    POST(fi_trecv(right.ep, in, sizeof in, NULL, FI_ADDR_UNSPEC, 9, 0, &contexts[0]));
    POST(fi_tsendmsg(left.ep, &message, FI_REMOTE_CQ_DATA | FI_COMPLETION));
    POST(fi_recv(right.ep, in, sizeof in, NULL, 0, &contexts[2]));
    POST(fi_sendv(left.ep, parts, NULL, 2, right.address, &contexts[3]));
    return await(&left, 2) || await(&right, 2) || close_all();
}

static int one_sided(void)
{
    static uint64_t target;
    uint64_t operand = 5;
    uint64_t seen = 0;
    struct fid_mr *mr;
    open_pair(FI_RMA | FI_ATOMIC);
    MUST(fi_mr_reg(domain, &target, 8, FI_REMOTE_READ | FI_REMOTE_WRITE, 0, 42, 0, &mr, NULL));
    uint64_t at = info->domain_attr->mr_mode & FI_MR_VIRT_ADDR ? (uintptr_t)&target : 0;
    uint64_t key = fi_mr_key(mr);
    POST(fi_writedata(left.ep, &operand, 8, NULL, 0xda7a, right.address, at, key, &contexts[0]));
    MUST(-await(&left, 1));
    MUST(-await(&right, 1));
    POST(fi_fetch_atomic(left.ep, &operand, 1, NULL, &seen, NULL, right.address, at, key, FI_UINT64,
                         FI_SUM, &contexts[1]));
    MUST(-await(&left, 1));
    POST(fi_read(left.ep, &operand, 8, NULL, right.address, at, key, &contexts[2]));
    return await(&left, 1) || seen != 5 || operand != 10 || fi_close(&mr->fid) || close_all();
}

static int same_context(void)
{
    open_pair(FI_TAGGED);
    for (uint64_t tag = 1; tag <= 2; tag++)
        POST(fi_trecv(right.ep, in, sizeof in, NULL, FI_ADDR_UNSPEC, tag, 0, NULL));
    for (uint64_t tag = 1; tag <= 2; tag++)
        POST(fi_tinject(left.ep, out, 8, right.address, tag));
    MUST(-await(&right, 2));
    POST(fi_trecv(right.ep, in, sizeof in, NULL, FI_ADDR_UNSPEC, 3, 0, NULL));
    POST(fi_tinject(left.ep, out, 8, right.address, 3));
    return await(&right, 1) || close_all();
}

static int many_at_once(void)
{
    if (getenv("FORMAT_UNSPEC"))
        cq_attr.format = FI_CQ_FORMAT_UNSPEC;
    open_pair(FI_TAGGED);
    for (int i = 0; i < 200; i++) {
        POST(fi_trecv(right.ep, in, 8, NULL, FI_ADDR_UNSPEC, 1, 0, &contexts[i]));
        POST(fi_tinject(left.ep, out, 8, right.address, 1));
        progress();
    }
    return await(&right, 200) || close_all();
}

static int selective(void)
{
    ask_for(FI_MSG, FI_EP_RDM);
    open_domain();
    info->tx_attr->op_flags = 0;
    prepare_node(&left, FI_SELECTIVE_COMPLETION);
    prepare_node(&right, 0);
    start_nodes();
    struct iovec part = {out, 8};
    struct fi_msg message = {&part, NULL, 1, right.address, &contexts[0], 0};
    for (int i = 0; i < 2; i++)
        POST(fi_recv(right.ep, in, sizeof in, NULL, 0, &contexts[1 + i]));
    POST(fi_send(left.ep, out, 8, NULL, right.address, &contexts[0]));
    POST(fi_sendmsg(left.ep, &message, FI_COMPLETION));
    return await(&left, 1) || await(&right, 2) || close_all();
}

static int multi_receive(void)
{
    size_t least = 64;
    ask_for(FI_MSG | FI_MULTI_RECV, FI_EP_RDM);
    open_domain();
    prepare_node(&left, 0);
    prepare_node(&right, 0);
    MUST(fi_setopt(&right.ep->fid, FI_OPT_ENDPOINT, FI_OPT_MIN_MULTI_RECV, &least, sizeof least));
    start_nodes();
    struct iovec space = {in, sizeof in};
    struct fi_msg message = {&space, NULL, 1, FI_ADDR_UNSPEC, &contexts[0], 0};
    POST(fi_recvmsg(right.ep, &message, FI_MULTI_RECV | FI_COMPLETION));
    for (int i = 0; i < 3; i++)
        POST(fi_inject(left.ep, out, 8, right.address));
    return await(&right, 3) || close_all();
}

static int triggered(void)
{
    struct fi_cntr_attr attr = {.events = FI_CNTR_EVENTS_COMP, .wait_obj = FI_WAIT_UNSPEC};
    struct fid_cntr *counter;
    struct fid_cntr *second;
    ask_for(FI_MSG | FI_TRIGGER, FI_EP_RDM);
    hints->domain_attr->data_progress = FI_PROGRESS_AUTO;
    open_domain();
    MUST(fi_cntr_open(domain, &attr, &counter, NULL));
    MUST(fi_cntr_open(domain, &attr, &second, NULL));
    prepare_node(&left, 0);
    prepare_node(&right, 0);
    MUST(fi_ep_bind(right.ep, &counter->fid, FI_RECV));
    start_nodes();
    struct iovec part = {out, 8};
    struct fi_triggered_context trigger = {FI_TRIGGER_THRESHOLD, {.threshold = {counter, 1}}};
    struct fi_msg message = {&part, NULL, 1, right.address, &trigger, 0};
    struct fi_op_cntr add = {second, 10};
    struct fi_deferred_work work = {
        .threshold = 2, .triggering_cntr = counter, .op_type = FI_OP_CNTR_ADD, .op.cntr = &add};
    MUST(fi_control(&domain->fid, FI_QUEUE_WORK, &work));
    POST(fi_recv(right.ep, in, sizeof in, NULL, 0, &contexts[0]));
    POST(fi_sendmsg(left.ep, &message, FI_TRIGGER | FI_COMPLETION));
    MUST(fi_cntr_add(counter, 1));
    while (fi_cntr_read(second) != 10)
        usleep(1000);
    int wrong = await(&left, 1);
    close_node(&right);
    return wrong || fi_close(&counter->fid) || fi_close(&second->fid) || close_all();
}

static int forked(void)
{
    open_pair(FI_TAGGED | FI_DIRECTED_RECV);
    pid_t child = fork();
    if (child == 0) {
        struct fid_cq *cq;
        struct fi_cq_tagged_entry entry;
        _exit(fi_cq_open(domain, &cq_attr, &cq, NULL) || fi_cq_read(cq, &entry, 1) != -FI_EAGAIN ||
              fi_close(&cq->fid));
    }
    int status = 1;
    waitpid(child, &status, 0);
    return status || exchange() || close_all();
}

static void *read_completions(void *node)
{
    MUST(-await(node, 100));
    return NULL;
}

static int other_thread(void)
{
    ask_for(FI_TAGGED, FI_EP_RDM);
    hints->domain_attr->threading = FI_THREAD_SAFE;
    open_nodes();
    pthread_t sender;
    pthread_t receiver;
    pthread_create(&sender, NULL, read_completions, &left);
    pthread_create(&receiver, NULL, read_completions, &right);
    for (int i = 0; i < 100; i++) {
        POST(fi_trecv(right.ep, in, 8, NULL, FI_ADDR_UNSPEC, 1, 0, &contexts[i]));
        POST(fi_tsend(left.ep, out, 8, NULL, right.address, 1, &contexts[100 + i]));
    }
    pthread_join(sender, NULL);
    pthread_join(receiver, NULL);
    return close_all();
}

static void *ask_for_flags(void *is_done)
{
    while (!*(_Atomic bool *)is_done)
        fi_control(&left.ep->fid, FI_GETOPSFLAG, &(uint64_t){FI_TRANSMIT});
    return NULL;
}

static int beside_control(void)
{
    static _Atomic bool is_done;
    pthread_t other;
    ask_for(FI_TAGGED, FI_EP_RDM);
    hints->domain_attr->threading = FI_THREAD_SAFE;
    open_nodes();
    pthread_create(&other, NULL, ask_for_flags, &is_done);
    for (int i = 0; i < 100; i++) {
        MUST(fi_trecv(left.ep, in, 8, NULL, FI_ADDR_UNSPEC, 1, 0, &contexts[i]));
        usleep(100);
    }
    is_done = true;
    return pthread_join(other, NULL);
}

static int keeps_errno(void)
{
    struct fi_cq_tagged_entry entry;
    struct fid_mr *mr;
    open_pair(FI_TAGGED | FI_RMA);
    errno = EDOM;
    fi_version();
    fi_freeinfo(fi_dupinfo(info));
    MUST(fi_mr_reg(domain, in, sizeof in, FI_REMOTE_READ, 0, 1, 0, &mr, NULL));
    MUST(fi_close(&mr->fid));
    MUST(fi_trecv(right.ep, in, 8, NULL, FI_ADDR_UNSPEC, 1, 0, &contexts[0]));
    fi_cq_read(right.cq, &entry, 1);
    printf("errno %d\n", errno);
    return close_all();
}

int main(int argc, char **argv)
{
    static const struct scenario scenarios[] = {
        {"tagged", tagged},
        {"formats", formats},
        {"thread-completion", thread_completion},
        {"vectors", vectors},
        {"one-sided", one_sided},
        {"same-context", same_context},
        {"many-at-once", many_at_once},
        {"selective", selective},
        {"multi-receive", multi_receive},
        {"triggered", triggered},
        {"forked", forked},
        {"other-thread", other_thread},
        {"beside-control", beside_control},
        {"errno", keeps_errno},
    };
    (void)argc;
    return run_scenario(scenarios, COUNT(scenarios), argv);
}
