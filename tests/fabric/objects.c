/* Endpoints of each class, connections and addresses: objects SCENARIO [PROVIDER] */
#include "net.h"

#include <arpa/inet.h>

static char out[16] = "hello", in[64];
static struct fi_context contexts[2];

static int pass_message(struct fid_ep *sender, struct fid_ep *receiver, fi_addr_t to)
{
    POST(fi_recv(receiver, in, sizeof in, NULL, FI_ADDR_UNSPEC, &contexts[0]));
    POST(fi_send(sender, out, sizeof out, NULL, to, &contexts[1]));
    return await(&left, 1) || await(&right, 1) || strcmp(in, out) != 0;
}

static int alias(void)
{
    struct fid_ep *second_name;
    open_pair(FI_MSG);
    MUST(fi_ep_alias(left.ep, &second_name, FI_TRANSMIT | FI_COMPLETION));
    return pass_message(second_name, right.ep, right.address) || fi_close(&second_name->fid) ||
           pass_message(left.ep, right.ep, right.address) || close_all();
}

static int shared_receive(void)
{
    struct fid_ep *shared;
    ask_for(FI_MSG, FI_EP_RDM);
    open_domain();
    prepare_node(&left, 0);
    if (strcmp(provider, "shm") != 0)
        info->ep_attr->rx_ctx_cnt = FI_SHARED_CONTEXT;
    MUST(fi_srx_context(domain, info->rx_attr, &shared, NULL));
    prepare_node(&right, 0);
    if (strcmp(provider, "shm") == 0)
        MUST(fi_ep_bind(shared, &right.cq->fid, FI_RECV));
    MUST(fi_ep_bind(right.ep, &shared->fid, 0));
    start_nodes();
    /* The shm of 1.17 delivers nothing to a shared context, so there the message goes back. */
    int wrong = strcmp(provider, "shm") == 0 ? pass_message(right.ep, left.ep, left.address)
                                             : pass_message(left.ep, shared, right.address);
    /* Had the provider not known its own table, this would close the shared context too. */
    MUST(fi_close(&right.ep->fid));
    right.ep = NULL;
    return wrong || fi_close(&shared->fid) || close_all();
}

/* Two endpoints with a queue each share a context, whose first receive is older than the second. */
static int scattered(void)
{
    struct fid_ep *shared;
    ask_for(FI_MSG, FI_EP_RDM);
    open_domain();
    info->ep_attr->rx_ctx_cnt = FI_SHARED_CONTEXT;
    MUST(fi_srx_context(domain, info->rx_attr, &shared, NULL));
    prepare_node(&left, 0);
    prepare_node(&right, 0);
    MUST(fi_ep_bind(left.ep, &shared->fid, 0));
    POST(fi_recv(shared, in, sizeof in, NULL, FI_ADDR_UNSPEC, &contexts[0]));
    MUST(fi_ep_bind(right.ep, &shared->fid, 0));
    start_nodes();
    POST(fi_send(left.ep, out, sizeof out, NULL, right.address, &contexts[1]));
    return await(&left, 1) || await(&right, 1) || pass_message(right.ep, shared, left.address);
}

static int scalable(void)
{
    struct fid_ep *sep;
    size_t size = sizeof right.name;
    ask_for(FI_MSG | FI_NAMED_RX_CTX, FI_EP_RDM);
    hints->ep_attr->tx_ctx_cnt = 1;
    hints->ep_attr->rx_ctx_cnt = 2;
    open_domain();
    MUST(fi_scalable_ep(domain, info, &sep, NULL));
    MUST(fi_cq_open(domain, &cq_attr, &left.cq, NULL));
    MUST(fi_cq_open(domain, &cq_attr, &right.cq, NULL));
    MUST(fi_tx_context(sep, 0, NULL, &left.ep, NULL));
    MUST(fi_rx_context(sep, 1, NULL, &right.ep, NULL));
    MUST(fi_scalable_ep_bind(sep, &av->fid, 0));
    MUST(fi_ep_bind(left.ep, &left.cq->fid, FI_TRANSMIT));
    MUST(fi_ep_bind(right.ep, &right.cq->fid, FI_RECV));
    MUST(fi_enable(left.ep));
    MUST(fi_enable(right.ep));
    MUST(fi_enable(sep));
    MUST(fi_getname(&sep->fid, right.name, &size));
    MUST(fi_av_insert(av, right.name, 1, &right.address, 0, NULL));
    int wrong = pass_message(left.ep, right.ep, fi_rx_addr(right.address, 1, 1));
    close_node(&left);
    close_node(&right);
    return wrong || fi_close(&sep->fid) || close_all();
}

static struct fi_info *next_event(struct fid_eq *eq, uint32_t wanted)
{
    uint64_t space[64];
    uint32_t event;
    long got;
    while ((got = fi_eq_read(eq, &event, space, sizeof space, 0)) == -FI_EAGAIN)
        progress();
    MUST(got);
    MUST(event == wanted ? 0 : -FI_EINVAL);
    return ((struct fi_eq_cm_entry *)space)->info;
}

static int connection(void)
{
    static const char password[] = "open-sesame";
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
    MUST(fi_enable(left.ep));
    MUST(fi_connect(left.ep, right.name, password, sizeof password));
    fi_freeinfo(info);
    info = next_event(eq, FI_CONNREQ);
    prepare_node(&right, 0);
    MUST(fi_ep_bind(right.ep, &eq->fid, 0));
    MUST(fi_enable(right.ep));
    MUST(fi_accept(right.ep, password, sizeof password));
    next_event(eq, FI_CONNECTED);
    next_event(eq, FI_CONNECTED);
    MUST(fi_getpeer(left.ep, left.name, &size));
    int wrong = pass_message(left.ep, right.ep, FI_ADDR_UNSPEC);
    close_node(&left);
    close_node(&right);
    return wrong || fi_close(&listener->fid) || fi_close(&eq->fid) || close_all();
}

static int auth_key(void)
{
    static char key[] = "open-sesame";
    struct iovec space = {in, sizeof in};
    struct fi_mr_attr attr = {&space, 1, FI_REMOTE_READ, .auth_key_size = sizeof key,
                              .auth_key = (uint8_t *)key};
    struct fid_mr *mr;
    open_pair(FI_RMA);
    if (fi_mr_regattr(domain, &attr, 0, &mr) == 0)
        MUST(fi_close(&mr->fid));
    hints->ep_attr->auth_key = (uint8_t *)strdup(key);
    hints->domain_attr->auth_key = (uint8_t *)strdup(key);
    hints->ep_attr->auth_key_size = hints->domain_attr->auth_key_size = sizeof key;
    fi_freeinfo(fi_dupinfo(hints));
    return close_all();
}

/* Nothing is sent to these addresses: the transfers are receives that name them. */
static int addresses(void)
{
    struct sockaddr_in many[100];
    struct sockaddr_in6 six = {AF_INET6, htons(4006), 0, IN6ADDR_LOOPBACK_INIT, 0};
    fi_addr_t named;
    open_pair(FI_TAGGED | FI_DIRECTED_RECV);
    for (size_t i = 0; i < COUNT(many); i++)
        many[i] = (struct sockaddr_in){AF_INET, htons(5000 + i), {htonl(INADDR_LOOPBACK)}, {0}};
    MUST(fi_av_insert(av, many, COUNT(many), NULL, 0, NULL));
    MUST(fi_trecv(left.ep, in, 1, NULL, 2 + 99, 1, 0, &contexts[0]));
    MUST(fi_av_insertsvc(av, "127.0.0.1", "4004", &named, 0, NULL));
    MUST(fi_trecv(left.ep, in, 1, NULL, named, 2, 0, &contexts[1]));
    hints->addr_format = FI_SOCKADDR_IN6;
    hints->dest_addr = &six;
    hints->dest_addrlen = sizeof six;
    fi_freeinfo(fi_dupinfo(hints));
    hints->dest_addr = NULL;
    return close_all();
}

static int parameters(void)
{
    struct fi_param *list;
    int count;
    MUST(fi_getparams(&list, &count));
    fi_freeparams(list);
    return 0;
}

/* A counter is waited for in each way, and through a wait set and a poll set. */
static int sets(void)
{
    struct fi_wait_attr wait_attr = {.wait_obj = FI_WAIT_FD};
    struct fi_poll_attr poll_attr = {0};
    struct fi_cntr_attr attr = {.events = FI_CNTR_EVENTS_COMP, .wait_obj = FI_WAIT_SET};
    struct fid_poll *poll;
    struct fid_cntr *counter;
    void *ready;
    ask_for(FI_MSG, FI_EP_RDM);
    open_domain();
    MUST(fi_wait_open(fabric, &wait_attr, &attr.wait_set));
    MUST(fi_poll_open(domain, &poll_attr, &poll));
    MUST(fi_cntr_open(domain, &attr, &counter, contexts));
    MUST(fi_poll_add(poll, &counter->fid, 0));
    prepare_node(&left, 0);
    prepare_node(&right, 0);
    MUST(fi_ep_bind(left.ep, &counter->fid, FI_SEND));
    start_nodes();
    int wrong = pass_message(left.ep, right.ep, right.address);
    close_node(&left);
    MUST(fi_wait(attr.wait_set, -1));
    while (MUST(fi_poll(poll, &ready, 1)) == 0)
        continue;
    MUST(fi_cntr_wait(counter, 1, -1));
    MUST(fi_poll_del(poll, &counter->fid, 0));
    return wrong || fi_cntr_read(counter) != 1 || fi_close(&poll->fid) || fi_close(&counter->fid) ||
           fi_close(&attr.wait_set->fid) || close_all();
}

/* A group of one. */
static int collective(void)
{
    struct fi_eq_attr eq_attr = {.wait_obj = FI_WAIT_UNSPEC};
    struct fi_av_set_attr attr = {.count = 1, .stride = 1};
    struct fid_eq *eq;
    struct fid_av_set *set;
    struct fid_mc *group;
    fi_addr_t world;
    uint64_t part = 7, sum = 0;
    ask_for(FI_MSG | FI_COLLECTIVE, FI_EP_RDM);
    hints->mode = FI_CONTEXT;
    open_domain();
    MUST(fi_eq_open(fabric, &eq_attr, &eq, NULL));
    prepare_node(&left, 0);
    MUST(fi_ep_bind(left.ep, &eq->fid, 0));
    MUST(fi_enable(left.ep));
    insert_node(&left);
    MUST(fi_av_set(av, &attr, &set, NULL));
    MUST(fi_av_set_addr(set, &world));
    MUST(fi_join_collective(left.ep, world, set, 0, &group, NULL));
    next_event(eq, FI_JOIN_COMPLETE);
    POST(fi_allreduce(left.ep, &part, 1, NULL, &sum, NULL, fi_mc_addr(group), FI_UINT64, FI_SUM, 0,
                      &contexts[0]));
    return await(&left, 1) || sum != part;
}

static int leaks(void)
{
    open_pair(FI_MSG);
    close_node(&left);
    return 0;
}

int main(int argc, char **argv)
{
    static const struct scenario scenarios[] = {
        {"alias", alias},         {"shared-receive", shared_receive},
        {"scalable", scalable},   {"connection", connection},
        {"auth-key", auth_key},   {"addresses", addresses},
        {"leaks", leaks},         {"parameters", parameters},
        {"sets", sets},           {"collective", collective},
        {"scattered", scattered},
    };
    (void)argc;
    return run_scenario(scenarios, COUNT(scenarios), argv);
}
