/* slow-transport: TCP between hosts that have RDMA, and no shared memory within a host. Only
 * transports that carried traffic count, in UCX or in libfabric. */
#include "analyse/checks/transports/settings.h"
#include "analyse/transports/routes.h"

enum {
    FEW_BYTES = 1 << 20,
    FEW_TRANSFERS = 10000,
};

static const char SOCKETS[] = "tcp sockets net udp";
/* These copy within a process, or to and from a GPU. */
static const char BYSTANDERS[] = "self cuda_copy cuda_ipc gdr_copy rocm_copy rocm_ipc ze_copy";
/* Transports that are known to leave the host's memory. Several providers, such as efa and psm3,
 * use shared memory by themselves. */
static const char NETWORKS[] =
    "tcp sockets net udp verbs rc_verbs rc_mlx5 ud_verbs ud_mlx5 dc_mlx5";

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_routes *routes;
};

/* A transport is followed by "/DEVICE", and a provider perhaps by ";UTILITY". */
static bool uses_only(const struct ftr_route *route, const char *names)
{
    bool any = false;
    for (const char *at = route->transports; *at; at += strspn(at, ", ")) {
        const char *name = ftr_phrase("%.*s", (int)strcspn(at, "/;,"), at);
        if (ftr_has_word(names, name))
            any = true;
        else if (!ftr_has_word(BYSTANDERS, name))
            return false;
        at += strcspn(at, ",");
    }
    return any;
}

static bool is_set(const struct ftr_task *task, const char *variable)
{
    return ftr_value_get(ftr_start_fact(task, "environment"), variable).tag != FTR_VALUE_NULL;
}

static bool is_ucx(const struct ftr_route *route)
{
    return strcmp(route->library, "UCX") == 0;
}

static struct ftr_finding *report(struct ftr_diagnosis *diagnosis, const struct ftr_route *route,
                                  enum ftr_severity severity)
{
    struct ftr_finding *finding =
        ftr_report(diagnosis, "slow-transport", severity, FTR_FAULT, ftr_text_key(route->library));
    finding->is_aside = true;
    for (size_t i = 0; i < route->sender_count; i++)
        ftr_finding_blame(finding, route->senders[i]);
    return finding;
}

static void tell_traffic(struct ftr_finding *finding, const struct ftr_route *route)
{
    ftr_finding_line(finding, "%s sent %s%s in %s over %s, as from %s to %s", route->library,
                     route->unsized ? "at least " : "", ftr_phrase_count(route->bytes, "byte"),
                     ftr_phrase_count(route->transfers, "transfer"),
                     ftr_phrase_text(route->transports), ftr_phrase_task(route->senders[0]),
                     ftr_phrase_task(route->receiver));
}

static void check_between_hosts(struct ftr_diagnosis *diagnosis, const struct ftr_route *route)
{
    const struct ftr_task *sender = route->senders[0], *receiver = route->receiver;
    if (!uses_only(route, SOCKETS) || !ftr_phrase_rdma(sender) || !ftr_phrase_rdma(receiver))
        return;
    struct ftr_finding *finding = report(diagnosis, route, FTR_WARNING);
    if (finding->count == 2)
        ftr_finding_line(finding, "other routes between hosts are alike: see `fitrace summary`");
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "traffic from %s to %s went over %s, though both have RDMA",
                     ftr_phrase_host(sender), ftr_phrase_host(receiver),
                     strncmp(route->transports, "udp", 3) == 0 ? "UDP" : "TCP");
    tell_traffic(finding, route);
    ftr_finding_line(finding, "active on %s: %s; on %s: %s", ftr_phrase_host(sender),
                     ftr_phrase_rdma(sender), ftr_phrase_host(receiver), ftr_phrase_rdma(receiver));
    const char *settings = ftr_phrase_settings(sender, is_ucx(route));
    const struct ftr_task *setter = settings ? sender : receiver;
    settings = ftr_phrase_settings(setter, is_ucx(route));
    if (settings)
        ftr_finding_line(finding, "%s limits the choice with %s", ftr_phrase_task(setter),
                         settings);
    ftr_finding_line(finding, "`%s` on those hosts shows whether %s can use the devices",
                     is_ucx(route) ? "ucx_info -d" : "fi_info", route->library);
}

static void check_within_host(struct ftr_diagnosis *diagnosis, const struct ftr_route *route)
{
    const struct ftr_task *sender = route->senders[0];
    if (route->to_itself || sender->rank < 0 || route->receiver->rank < 0 ||
        !uses_only(route, NETWORKS) || is_set(sender, "FI_OFI_RXM_ENABLE_SHM"))
        return;
    /* UCX takes shared memory unless something stops it. These providers never do, and small jobs
     * are often tried out on them. */
    if (!is_ucx(route) && route->bytes < FEW_BYTES && route->transfers < FEW_TRANSFERS)
        return;
    struct ftr_finding *finding = report(diagnosis, route, FTR_NOTE);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "ranks on %s talk to each other without shared memory",
                     ftr_phrase_host(sender));
    tell_traffic(finding, route);
    const char *settings = ftr_phrase_settings(sender, is_ucx(route));
    if (settings)
        ftr_finding_line(finding, "the choice is limited by %s", settings);
}

static void begin(void *self)
{
    struct state *state = self;
    state->routes = ftr_routes_new(state->diagnosis->replay, true);
}

static void conclude(void *self)
{
    const struct state *state = self;
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    for (const struct ftr_route *route = ftr_routes_list(state->routes); route;
         route = route->hh.next) {
        if (route->to && strcmp(route->from, route->to) == 0)
            check_within_host(diagnosis, route);
        else if (route->to)
            check_between_hosts(diagnosis, route);
    }
}

static void release(void *self)
{
    ftr_routes_free(((struct state *)self)->routes);
}

const struct ftr_check ftr_check_slow_transport = {
    .size = sizeof(struct state),
    .begin = begin,
    .conclude = conclude,
    .release = release,
};
