/* Prints what the stand-in in standin.c answers. */
#include <rdma/fi_tagged.h>
#include <stdio.h>

static void try_all(struct fid_ep *ep, struct fid_cq *cq)
{
    ssize_t read = fi_cq_read(cq, NULL, 0);
    ssize_t sent = fi_send(ep, NULL, 0, NULL, 0, NULL);
    ssize_t tagged = fi_tsend(ep, NULL, 0, NULL, 0, 0, NULL);
    printf("%zd %zd %zd size %zu recv %s\n", read, sent, tagged, ep->msg->size,
           ep->msg->recv ? "set" : "null");
}

int main(void)
{
    struct fid_fabric *fabric;
    struct fid_domain *domain;
    struct fid_cq *cq;
    struct fid_ep *ep;
    if (fi_fabric(NULL, &fabric, NULL) || fi_domain(fabric, NULL, &domain, NULL) ||
        fi_cq_open(domain, NULL, &cq, NULL) || fi_endpoint(domain, NULL, &ep, NULL) ||
        fi_ep_bind(ep, &cq->fid, FI_TRANSMIT))
        return 1;
    try_all(ep, cq);
    fi_enable(ep);
    try_all(ep, cq);
    printf("future %zd\n", (*(ssize_t(**)(void))(ep->tagged + 1))());
    printf("close %d\n", fi_close(&ep->fid));
    try_all(ep, cq);
    printf("close %d\n", fi_close(&ep->fid));
    return 0;
}
