#include "fabric/objects/error_text.h"

#include "fabric/put.h"
#include <rdma/fi_eq.h>

enum {
    ERROR_TEXT = 256
};

static struct ftr_lock enabled_lock = FTR_LOCK_INITIALIZER;

void ftr_endpoint_set_enabled(struct ftr_fid *ep, bool enabled)
{
    ftr_lock(&enabled_lock);
    ep->ep.enabled = enabled;
    ftr_unlock(&enabled_lock);
}

struct endpoint_counts {
    const struct ftr_fid *cq;
    unsigned bound, enabled;
};

static void count_endpoint(struct ftr_handle *handle, void *context)
{
    const struct ftr_fid *ep = (const struct ftr_fid *)handle;
    struct endpoint_counts *counts = context;
    if (ep->fclass == FI_CLASS_EP && !ep->ep.is_alias &&
        (ftr_linked(ep->ep.tx.cq) == counts->cq || ftr_linked(ep->ep.rx.cq) == counts->cq)) {
        counts->bound++;
        counts->enabled += ep->ep.enabled;
    }
}

/* rxm and rxd pass the question to the queue's first endpoint, without checking that it has one. */
static bool can_answer(const struct ftr_fid *cq)
{
    if (!cq->layered)
        return true;
    struct endpoint_counts counts = {.cq = cq};
    ftr_handles_visit(&ftr_factories[FTR_KIND_ep], count_endpoint, &counts);
    return counts.bound && counts.enabled == counts.bound;
}

void ftr_put_cq_error_text(struct ftr_thread *thread, const struct ftr_fid *cq,
                           const struct ftr_fi_cq_err_entry *entry)
{
    const struct fi_ops_cq *ops = (const struct fi_ops_cq *)ftr_real_table(cq->fid, 0);
    if (!ops->strerror || !entry->prov_errno)
        return;
    char buffer[ERROR_TEXT] = "";
    const char *text = NULL;
    ftr_lock(&enabled_lock);
    if (can_answer(cq))
        text = ops->strerror((struct fid_cq *)cq->fid, entry->prov_errno, entry->err_data, buffer,
                             sizeof buffer - 1);
    ftr_unlock(&enabled_lock);
    if (!text)
        return;
    /* efa answers with err_data itself, which may have been cut to fit the program's buffer. */
    bool sized = cq->api_version >= FI_VERSION(1, 5);
    ftr_put_key(thread, "text");
    ftr_put_fitted(thread, text, entry->err_data, sized ? entry->err_data_size : ERROR_TEXT);
}

void ftr_put_eq_error_text(struct ftr_thread *thread, const struct ftr_fid *eq,
                           const struct ftr_fi_eq_err_entry *entry)
{
    const struct fi_ops_eq *ops = (const struct fi_ops_eq *)ftr_real_table(eq->fid, 0);
    char buffer[ERROR_TEXT] = "";
    if (ops->strerror && entry->prov_errno)
        ftr_put_key_string(thread, "text",
                           ops->strerror((struct fid_eq *)eq->fid, entry->prov_errno,
                                         entry->err_data, buffer, sizeof buffer - 1));
}
