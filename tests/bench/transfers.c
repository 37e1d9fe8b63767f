/* transfers send|poll COUNT: times tagged messages to itself on libfabric's shm provider, or reads
 * of an empty queue. Prints nanoseconds per turn; a message is a receive, a send and their reads.
 */
#include <rdma/fi_cm.h>
#include <rdma/fi_errno.h>
#include <rdma/fi_tagged.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MUST(call) must((call), #call)

static struct fid_fabric *fabric;
static struct fid_domain *domain;
static struct fid_av *av;
static struct fid_cq *cq;
static struct fid_ep *ep;
static fi_addr_t self;

static long must(long result, const char *call)
{
    if (result < 0) {
        fprintf(stderr, "%s: %s\n", call, fi_strerror(-result));
        exit(1);
    }
    return result;
}

static void open_endpoint(void)
{
    struct fi_info *hints = fi_allocinfo(), *info;
    hints->caps = FI_TAGGED;
    hints->ep_attr->type = FI_EP_RDM;
    hints->fabric_attr->prov_name = strdup("shm");
    MUST(fi_getinfo(FI_VERSION(1, 9), NULL, NULL, 0, hints, &info));
    MUST(fi_fabric(info->fabric_attr, &fabric, NULL));
    MUST(fi_domain(fabric, info, &domain, NULL));
    MUST(fi_av_open(domain, &(struct fi_av_attr){.type = FI_AV_TABLE}, &av, NULL));
    MUST(fi_cq_open(domain, &(struct fi_cq_attr){.format = FI_CQ_FORMAT_TAGGED}, &cq, NULL));
    MUST(fi_endpoint(domain, info, &ep, NULL));
    MUST(fi_ep_bind(ep, &av->fid, 0));
    MUST(fi_ep_bind(ep, &cq->fid, FI_TRANSMIT | FI_RECV));
    MUST(fi_enable(ep));

    char name[256];
    MUST(fi_getname(&ep->fid, name, &(size_t){sizeof name}));
    MUST(fi_av_insert(av, name, 1, &self, 0, NULL));
    fi_freeinfo(info);
    fi_freeinfo(hints);
}

static long read_queue(void)
{
    struct fi_cq_tagged_entry entries[2];
    long count = fi_cq_read(cq, entries, 2);
    return count == -FI_EAGAIN ? 0 : MUST(count);
}

static void send_message(long turn)
{
    static char in[64], out[64];
    static struct fi_context contexts[2];
    size_t length = 1 + turn * 7 % sizeof out;
    uint64_t tag = turn * 37 % 1021;
    long result, done = 0;

    MUST(fi_trecv(ep, in, length, NULL, FI_ADDR_UNSPEC, tag, 0, &contexts[0]));
    while ((result = fi_tsend(ep, out, length, NULL, self, tag, &contexts[1])) == -FI_EAGAIN)
        done += read_queue();
    MUST(result);
    while (done < 2)
        done += read_queue();
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: transfers send|poll COUNT\n", stderr);
        return 2;
    }
    long turns = atol(argv[2]);
    struct timespec start, end;

    open_endpoint();
    send_message(0);
    clock_gettime(CLOCK_MONOTONIC, &start);
    if (strcmp(argv[1], "send") == 0)
        for (long turn = 0; turn < turns; turn++)
            send_message(turn);
    else
        for (long turn = 0; turn < turns; turn++)
            read_queue();
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("ns %f\n", ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / turns);

    struct fid *opened[] = {&ep->fid, &cq->fid, &av->fid, &domain->fid, &fabric->fid};
    for (size_t i = 0; i < sizeof opened / sizeof *opened; i++)
        MUST(fi_close(opened[i]));
    return 0;
}
