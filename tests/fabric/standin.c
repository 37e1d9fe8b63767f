/* A stand-in for libfabric, with the habits of providers that need hardware: it replaces tables
 * late, writes through them, and has tables with NULL slots, no size or unknown slots. */
#include <rdma/fi_tagged.h>

static int refusals = 1;

static int accept_call(void)
{
    return 0;
}

#define ANSWER(number)                                                                             \
    static ssize_t answer_##number(void)                                                           \
    {                                                                                              \
        return -(number);                                                                          \
    }
ANSWER(1001)
ANSWER(1002)
ANSWER(1003)
ANSWER(1004)
ANSWER(1005)

static struct fi_ops plain_ops = {sizeof plain_ops, .close = (void *)accept_call};
static const struct fi_ops_cq early_cq_ops = {sizeof early_cq_ops, .read = (void *)answer_1001};
static const struct fi_ops_cq late_cq_ops = {sizeof late_cq_ops, .read = (void *)answer_1002};
static struct fi_ops_msg sizeless_ops = {0, .send = (void *)answer_1001};
static struct fi_ops_tagged early_tagged = {sizeof early_tagged, .send = (void *)answer_1001};
static struct {
    struct fi_ops_tagged known;
    void *future;
} late_tagged = {{sizeof late_tagged, .send = (void *)answer_1004}, (void *)answer_1005};

static struct fid_cq cq = {{FI_CLASS_CQ, NULL, &plain_ops}, (struct fi_ops_cq *)&early_cq_ops};
static struct fid_ep ep;

static int control_ep(struct fid *fid, int command, void *arg)
{
    (void)fid, (void)command, (void)arg;
    cq.ops = (struct fi_ops_cq *)&late_cq_ops;
    ep.msg->send = (void *)answer_1003;
    ep.tagged = &late_tagged.known;
    return 0;
}

static int close_ep(struct fid *fid)
{
    (void)fid;
    if (ep.msg != &sizeless_ops)
        return -FI_EINVAL;
    return refusals-- > 0 ? -FI_EBUSY : 0;
}

static struct fi_ops ep_ops = {sizeof ep_ops, close_ep, (void *)accept_call, .control = control_ep};

static int open_cq(struct fid_domain *domain, struct fi_cq_attr *attr, struct fid_cq **result,
                   void *context)
{
    (void)domain, (void)attr, (void)context;
    *result = &cq;
    return 0;
}

static int open_ep(struct fid_domain *domain, struct fi_info *info, struct fid_ep **result,
                   void *context)
{
    (void)domain, (void)info, (void)context;
    ep = (struct fid_ep){
        {FI_CLASS_EP, NULL, &ep_ops}, .msg = &sizeless_ops, .tagged = &early_tagged};
    *result = &ep;
    return 0;
}

static int open_domain(struct fid_fabric *fabric, struct fi_info *info, struct fid_domain **result,
                       void *context)
{
    static const struct fi_ops_domain ops = {sizeof ops, .cq_open = open_cq, .endpoint = open_ep};
    static struct fid_domain domain = {{FI_CLASS_DOMAIN, NULL, &plain_ops},
                                       .ops = (struct fi_ops_domain *)&ops};
    (void)fabric, (void)info, (void)context;
    *result = &domain;
    return 0;
}

int fi_fabric(struct fi_fabric_attr *attr, struct fid_fabric **fabric, void *context)
{
    static struct fi_ops_fabric ops = {sizeof ops, .domain = open_domain};
    static struct fid_fabric only = {{FI_CLASS_FABRIC, NULL, &plain_ops}, &ops, FI_VERSION(1, 9)};
    (void)attr, (void)context;
    *fabric = &only;
    return 0;
}
