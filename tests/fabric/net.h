/* Set-up for the libfabric test programs: endpoints of one process that talk over loopback. */
#pragma once

#include <rdma/fabric.h>
#include <rdma/fi_atomic.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_collective.h>
#include <rdma/fi_rma.h>
#include <rdma/fi_tagged.h>
#include <rdma/fi_trigger.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(call) must((long)(call), #call)
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Posts until it is accepted. */
#define POST(call)                                                                                 \
    for (long result_; (result_ = (call)) != 0; progress())                                        \
    must(result_ == -FI_EAGAIN ? 0 : result_, #call)

struct node {
    struct fid_ep *ep;
    struct fid_cq *cq;
    fi_addr_t address;
    char name[128];
};

struct scenario {
    const char *name;
    int (*run)(void);
};

static const char *provider = "tcp";
static struct fi_info *hints, *info;
static struct fid_fabric *fabric;
static struct fid_domain *domain;
static struct fid_av *av;
static struct node left, right;
static struct fi_cq_attr cq_attr = {.format = FI_CQ_FORMAT_TAGGED};

static inline long must(long result, const char *what)
{
    if (result < 0) {
        (void)fprintf(stderr, "%s: %s\n", what, fi_strerror((int)-result));
        exit(2);
    }
    return result;
}

static inline void ask_for(uint64_t caps, enum fi_ep_type type)
{
    hints = fi_allocinfo();
    hints->caps = caps;
    hints->ep_attr->type = type;
    hints->fabric_attr->prov_name = strdup(provider);
    hints->domain_attr->mr_mode = FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY;
}

static inline int discover(void)
{
    bool has_host = !hints->fabric_attr->prov_name || strcmp(provider, "shm") != 0;
    return fi_getinfo(FI_VERSION(1, 11), has_host ? "127.0.0.1" : NULL, NULL,
                      has_host ? FI_SOURCE : 0, hints, &info);
}

static inline void open_domain(void)
{
    struct fi_av_attr attr = {.type = FI_AV_TABLE, .rx_ctx_bits = hints->ep_attr->rx_ctx_cnt == 2};
    MUST(discover());
    MUST(fi_fabric(info->fabric_attr, &fabric, NULL));
    MUST(fi_domain(fabric, info, &domain, NULL));
    if (info->ep_attr->type != FI_EP_MSG)
        MUST(fi_av_open(domain, &attr, &av, NULL));
}

static inline void prepare_node(struct node *node, uint64_t bind_flags)
{
    MUST(fi_cq_open(domain, &cq_attr, &node->cq, NULL));
    MUST(fi_endpoint(domain, info, &node->ep, NULL));
    MUST(fi_ep_bind(node->ep, &node->cq->fid, FI_TRANSMIT | FI_RECV | bind_flags));
    if (av)
        MUST(fi_ep_bind(node->ep, &av->fid, 0));
}

static inline void insert_node(struct node *node)
{
    size_t size = sizeof node->name;
    MUST(fi_getname(&node->ep->fid, node->name, &size));
    MUST(fi_av_insert(av, node->name, 1, &node->address, 0, NULL));
}

static inline void start_nodes(void)
{
    MUST(fi_enable(left.ep));
    MUST(fi_enable(right.ep));
    insert_node(&left);
    insert_node(&right);
}

static inline void open_nodes(void)
{
    open_domain();
    prepare_node(&left, 0);
    prepare_node(&right, 0);
    start_nodes();
}

static inline void open_pair(uint64_t caps)
{
    ask_for(caps, FI_EP_RDM);
    open_nodes();
}

static inline void progress(void)
{
    struct fi_cq_tagged_entry none;
    if (left.cq)
        fi_cq_read(left.cq, &none, 0);
    if (right.cq)
        fi_cq_read(right.cq, &none, 0);
}

/* Reads so many completions, and returns the error of the first that failed, or 0. */
static inline int await(struct node *node, int count)
{
    while (count > 0) {
        struct fi_cq_tagged_entry entries[256];
        long got = fi_cq_read(node->cq, entries, (size_t)count);
        if (got == -FI_EAVAIL) {
            struct fi_cq_err_entry error = {0};
            MUST(fi_cq_readerr(node->cq, &error, 0));
            return error.err;
        }
        count -= got == -FI_EAGAIN ? 0 : (int)MUST(got);
        progress();
    }
    return 0;
}

static inline void close_node(struct node *node)
{
    if (node->ep)
        MUST(fi_close(&node->ep->fid));
    if (node->cq)
        MUST(fi_close(&node->cq->fid));
    node->ep = NULL;
    node->cq = NULL;
}

static inline int close_all(void)
{
    close_node(&left);
    close_node(&right);
    if (av)
        MUST(fi_close(&av->fid));
    MUST(fi_close(&domain->fid));
    MUST(fi_close(&fabric->fid));
    fi_freeinfo(info);
    fi_freeinfo(hints);
    return 0;
}

/* Runs the scenario that the first argument names, on the provider that the second names. */
static inline int run_scenario(const struct scenario *scenarios, size_t count, char **argv)
{
    if (argv[1] && argv[2])
        provider = argv[2];
    for (size_t i = 0; argv[1] && i < count; i++)
        if (strcmp(scenarios[i].name, argv[1]) == 0)
            return scenarios[i].run();
    (void)fprintf(stderr, "no such scenario\n");
    return 2;
}
