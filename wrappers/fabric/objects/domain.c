#include "fabric/objects/domain.h"

#include "fabric/address/address.h"
#include "fabric/library.h"
#include "record/encoding/define.h"

static bool starts_with(const char *text, const char *prefix)
{
    return text && strncmp(text, prefix, strlen(prefix)) == 0;
}

/* What a queue of FI_CQ_FORMAT_UNSPEC gives, where the provider does not write its choice back. */
static enum fi_cq_format unspecified_cq_format(const char *provider)
{
    static const char *const with_contexts[] = {"tcp", "net", "udp", "shm", "sm2",
                                                "efa", "lnx", "ucx", "opx", "verbs"};
    for (size_t i = 0; i < FTR_COUNT(with_contexts); i++)
        if (starts_with(provider, with_contexts[i]))
            return FI_CQ_FORMAT_CONTEXT;
    return starts_with(provider, "lpp") ? FI_CQ_FORMAT_TAGGED : FI_CQ_FORMAT_UNSPEC;
}

void ftr_fabric_opened(const struct ftr_wrapped *call, struct fid_fabric *fabric,
                       const void *fabric_attr)
{
    const struct fi_fabric_attr *attr = fabric_attr;
    struct ftr_fid *object = ftr_fid_new(call, NULL, FTR_KIND_fabric, fabric);
    if (!object)
        return;
    object->api_version = fabric->api_version;
    const char *provider = attr ? attr->prov_name : NULL;
    if (provider)
        object->provider = ftr_define_label(provider);
    object->layered = provider && strstr(provider, "ofi_");
    if (provider && strstr(provider, "lnx"))
        object->addr_format = FTR_FORMAT_LINKED;
    object->unspecified_cq_format = (uint8_t)unspecified_cq_format(provider);
    /* The manual asks for an array of pointers, but the shared-memory providers differ. */
    if (starts_with(provider, "shm") || starts_with(provider, "sm2"))
        object->strings = FTR_STRINGS_PACKED;
    else if (starts_with(provider, "psm") || starts_with(provider, "usnic"))
        object->strings = FTR_STRINGS_POINTERS;
    ftr_fid_publish(call->thread, object);
}

void ftr_take_address_format(struct ftr_fid *object, const struct fi_info *info)
{
    if (object->addr_format == FTR_FORMAT_LINKED)
        return;
    if (info->addr_format != FI_FORMAT_UNSPEC)
        object->addr_format = info->addr_format;
    size_t size = info->src_addr ? info->src_addrlen : info->dest_addr ? info->dest_addrlen : 0;
    if (size && object->addr_format != FI_ADDR_STR)
        object->addr_size = size;
}

void ftr_domain_opened(const struct ftr_wrapped *call, struct ftr_fid *fabric, void *domain,
                       const struct fi_info *info)
{
    struct ftr_fid *object = ftr_fid_new(call, fabric, FTR_KIND_domain, domain);
    if (!object)
        return;
    if (info) {
        const char *provider = info->fabric_attr ? info->fabric_attr->prov_name : NULL;
        int threading = info->domain_attr ? (int)info->domain_attr->threading : FI_THREAD_UNSPEC;
        object->serialised = threading == FI_THREAD_DOMAIN || threading == FI_THREAD_COMPLETION;
        ftr_take_address_format(object, info);
        if (provider)
            ftr_fact_provider(call->thread, provider);
        /* tcp recognises a domain of this kind by the address of its table. */
        if (threading == FI_THREAD_COMPLETION && starts_with(provider, "tcp"))
            ftr_shadow_in_place(domain);
    }
    ftr_fid_publish(call->thread, object);
}

void ftr_mr_opened(const struct ftr_wrapped *call, struct ftr_fid *domain, struct fid_mr *mr,
                   uint64_t bytes)
{
    struct ftr_fid *object = ftr_fid_new(call, domain, FTR_KIND_mr, mr);
    if (!object)
        return;
    object->mr.bytes = bytes;
    object->mr.key = mr->key;
    ftr_fid_publish(call->thread, object);
}
