#include "fabric/objects/eq.h"

#include "fabric/address/address.h"
#include "fabric/discovery/info.h"
#include "fabric/objects/error_text.h"
#include "fabric/objects/names.h"
#include "fabric/put.h"
#include <rdma/fi_eq.h>

static void put_peer(struct ftr_thread *thread, const struct ftr_fid *object)
{
    if (object->kind == FTR_KIND_ep && object->ep.peer)
        ftr_put_key_word(thread, "peer", FTR_TYPE(LABEL), object->ep.peer);
}

static void put_connection(struct ftr_thread *thread, uint32_t event,
                           const struct fi_eq_cm_entry *entry, size_t size)
{
    struct ftr_fid *object = ftr_fid_find_any(entry->fid);
    ftr_put_key(thread, "fid");
    ftr_put_fid(thread, entry->fid);
    /* Only a request has an fi_info, and a program may write any bytes to its own queue. */
    const struct fi_info *info =
        event == FI_CONNREQ && object->kind == FTR_KIND_pep ? entry->info : NULL;
    ftr_put_key_word(thread, "info", &ftr_fi_info, ftr_result_name(thread, info));
    ftr_put_key(thread, "data");
    ftr_put_secret(thread, entry->data, size - sizeof *entry);
    if (info && info->dest_addr) {
        ftr_put_key(thread, "peer");
        ftr_put_address(thread, info->addr_format, info->dest_addr, info->dest_addrlen);
    }
    if (event == FI_CONNECTED && object->kind == FTR_KIND_ep) {
        ftr_endpoint_set_enabled(object, true); /* fi_connect and fi_accept imply fi_enable */
        ftr_learn_peer(thread, object);
    }
    put_peer(thread, object);
}

void ftr_put_eq_entry(struct ftr_thread *thread, const struct ftr_fid *eq, const uint32_t *event,
                      const void *entry, ssize_t size)
{
    if (size <= 0 || !event || !entry)
        return;
    bool connects = *event == FI_CONNREQ || *event == FI_CONNECTED || *event == FI_SHUTDOWN;
    ftr_put_list(thread);
    ftr_put_map(thread);
    ftr_put_key_word(thread, "event", &ftr_fi_eq_event, *event);
    if (connects && (size_t)size >= sizeof(struct fi_eq_cm_entry))
        put_connection(thread, *event, entry, (size_t)size);
    else if (*event <= FI_JOIN_COMPLETE && (size_t)size >= sizeof(struct fi_eq_entry))
        ftr_put_fi_eq_entry_members(thread, entry, (struct ftr_view){eq->api_version, 0});
    ftr_put_end(thread);
    ftr_put_end(thread);
}

void ftr_put_eq_error(struct ftr_thread *thread, const struct ftr_fid *eq,
                      const struct ftr_fi_eq_err_entry *entry, ssize_t ret)
{
    if (ret <= 0 || !entry || !ftr_fid_is_known(eq))
        return;
    ftr_put_list(thread);
    ftr_put_map(thread);
    ftr_put_fi_eq_err_entry_members(thread, entry, (struct ftr_view){eq->api_version, 0});
    ftr_put_eq_error_text(thread, eq, entry);
    put_peer(thread, ftr_fid_find_any(entry->fid));
    ftr_put_end(thread);
    ftr_put_end(thread);
}
