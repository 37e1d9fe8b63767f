/* Two endpoints of the lnx provider, whose addresses go into an AV in one call. */
#include "net.h"

int main(void)
{
    static char out[8], in[8], names[2048];
    static struct fi_context contexts[2];
    struct node *nodes[] = {&left, &right};
    struct fid_av *avs[2];
    provider = "lnx";
    ask_for(FI_TAGGED | FI_DIRECTED_RECV, FI_EP_RDM);
    hints->domain_attr->mr_mode |= FI_MR_RAW;
    MUST(fi_getinfo(FI_VERSION(1, 17), NULL, NULL, 0, hints, &info));
    MUST(fi_fabric(info->fabric_attr, &fabric, NULL));

    /* lnx leaves parts of an address unwritten, and does not say how much of the room it used. */
    memset(names, 0xa5, sizeof names);
    size_t used = 0;
    for (size_t i = 0; i < COUNT(nodes); i++) {
        size_t size = 0, room = sizeof names - used;
        MUST(fi_domain(fabric, info, &domain, NULL)); /* rxm allows a domain one such endpoint */
        MUST(fi_av_open(domain, &(struct fi_av_attr){.type = FI_AV_TABLE}, &av, NULL));
        avs[i] = av;
        prepare_node(nodes[i], 0);
        MUST(fi_enable(nodes[i]->ep));
        fi_getname(&nodes[i]->ep->fid, NULL, &size);
        MUST(fi_getname(&nodes[i]->ep->fid, names + used, &room));
        used += size;
    }
    fi_addr_t addresses[2];
    for (size_t i = 0; i < COUNT(avs); i++)
        MUST(fi_av_insert(avs[i], names, 2, addresses, 0, NULL));
    POST(fi_trecv(right.ep, in, sizeof in, NULL, addresses[0], 7, 0, &contexts[0]));
    POST(fi_tsend(left.ep, out, sizeof out, NULL, addresses[1], 7, &contexts[1]));
    int failed = await(&left, 1) || await(&right, 1);
    close_node(&left);
    close_node(&right);
    return failed;
}
