/* The hand-written functions that the tables in spec/ name. A `success` hook
 * runs only when its call succeeded on a known object. */
#pragma once

#include "fabric/transfer.h"
#include <rdma/fi_domain.h>

/* library.c */
void ftr_library_meet(struct ftr_thread *thread, const struct ftr_target *target);
void ftr_library_acted_alone(struct ftr_thread *thread);
unsigned ftr_library_abi(void); /* of the fi_info structs that libfabric itself allocates */
uint32_t ftr_library_version(void);
const char *ftr_library_path(void);
void ftr_fact_provider(struct ftr_thread *thread, const char *name);
void ftr_fact_address(struct ftr_thread *thread, const char *address);

/* object.c and close.c */
void ftr_put_fid_name(struct ftr_thread *thread, const struct ftr_fid *object);
void ftr_put_fid(struct ftr_thread *thread, const void *fid);
void ftr_opened(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *parent,
                enum ftr_kind kind, void *fid);
void ftr_closing(struct ftr_fid *object);
void ftr_closed(struct ftr_fid *object, int ret);
void ftr_forget_closed(struct ftr_thread *thread, struct ftr_fid *object, int ret);
void ftr_put_children(struct ftr_thread *thread, const struct ftr_fid *object, int ret);
uint64_t ftr_child_count(const struct ftr_fid *object, int ret);

/* domain.c */
void ftr_fabric_opened(struct ftr_thread *thread, struct ftr_call call, struct fid_fabric *fabric,
                       const void *fabric_attr);
void ftr_domain_opened(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *fabric,
                       void *domain, const struct fi_info *info);
void ftr_mr_opened(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *domain,
                   struct fid_mr *mr, uint64_t bytes);
void ftr_take_address_format(struct ftr_fid *object, const struct fi_info *info);

/* endpoint.c */
void ftr_endpoint_opened(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *parent,
                         enum ftr_kind kind, void *fid, const struct fi_info *info);
void ftr_context_opened(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *parent,
                        void *fid, const struct ftr_fi_tx_attr *tx,
                        const struct ftr_fi_rx_attr *rx);
void ftr_shared_context_opened(struct ftr_thread *thread, struct ftr_call call,
                               struct ftr_fid *domain, struct fid_ep **context,
                               const struct ftr_fi_rx_attr *attr);
void ftr_bound(struct ftr_thread *thread, struct ftr_fid *object, struct fid *to, uint64_t flags);
void ftr_unbound(struct ftr_thread *thread, struct ftr_fid *object, struct fid *from);
/* ftr_shadow_lift() for a call that sets an endpoint up. No provider writes to the tables of one
 * that is enabled, and other threads may be using it by then. */
void ftr_shadow_lift_unless_enabled(struct fid *fid, enum ftr_kind kind);
void ftr_shadow_bindings(const struct ftr_fid *object);
void ftr_controlled(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *object,
                    int command, void *arg);

/* address.c */
enum {
    FTR_ADDRESS_TEXT = 288,
    FTR_FORMAT_LINKED = INT32_MAX, /* fitrace's own name for the addresses of lnx */
};
/* Writes an address for people to read, and returns how many bytes it has: 0 if it cannot be read.
 * `size` bounds it, and may be 0 for a format whose addresses tell their own size. */
size_t ftr_address_text(char *text, uint32_t format, const void *address, size_t size);
uint64_t ftr_address_label(uint32_t format, const void *address, size_t size); /* or 0 */
void ftr_put_address(struct ftr_thread *thread, uint32_t format, const void *address, size_t size);
void ftr_named(struct ftr_thread *thread, struct ftr_fid *ep, const void *address, size_t size);
void ftr_learn_name(struct ftr_thread *thread, struct ftr_fid *ep);
void ftr_learn_peer(struct ftr_thread *thread, struct ftr_fid *ep);
uint64_t ftr_connecting(struct ftr_fid *ep, const void *address);

/* linked_address.c: ftr_address_text() for FTR_FORMAT_LINKED */
size_t ftr_linked_address_text(char *text, const char *address, size_t size);

/* av.c */
void ftr_av_opened(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *domain,
                   void *fid, const struct ftr_fi_av_attr *attr);
void ftr_put_inserted(struct ftr_thread *thread, const struct ftr_fid *av, const void *addresses,
                      size_t count);
void ftr_av_inserted(struct ftr_fid *av, const void *addresses, size_t count,
                     const fi_addr_t *given, int ret);
void ftr_av_resolved(struct ftr_fid *av, size_t count, const fi_addr_t *given, int ret);
void ftr_av_removed(struct ftr_fid *av, const fi_addr_t *removed, size_t count);

/* cq.c and eq.c */
void ftr_cq_opened(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *domain,
                   void *fid, const struct ftr_fi_cq_attr *attr);
void ftr_put_completions(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *cq,
                         const void *entries, ssize_t count, bool *unsure);
void ftr_put_cq_error(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *cq,
                      const struct ftr_fi_cq_err_entry *entry, ssize_t ret, bool *unsure);
void ftr_put_eq_entry(struct ftr_thread *thread, const struct ftr_fid *eq, const uint32_t *event,
                      const void *entry, ssize_t size);
void ftr_put_eq_error(struct ftr_thread *thread, const struct ftr_fid *eq,
                      const struct ftr_fi_eq_err_entry *entry, ssize_t ret);

/* error_text.c */
void ftr_endpoint_set_enabled(struct ftr_fid *ep, bool enabled);
void ftr_put_cq_error_text(struct ftr_thread *thread, const struct ftr_fid *cq,
                           const struct ftr_fi_cq_err_entry *entry);
void ftr_put_eq_error_text(struct ftr_thread *thread, const struct ftr_fid *eq,
                           const struct ftr_fi_eq_err_entry *entry);

/* info.c. Each of these names an fi_info, after an `attr` event if its contents are new. */
uint64_t ftr_info_name(struct ftr_thread *thread, const struct fi_info *info);
uint64_t ftr_hints_name(struct ftr_thread *thread, const struct ftr_target *target,
                        const struct fi_info *hints);
uint64_t ftr_result_name(struct ftr_thread *thread, const struct fi_info *info);
uint64_t ftr_info_copied(struct ftr_thread *thread, const struct fi_info *copy, bool blank);
uint64_t ftr_info_forget(struct ftr_thread *thread, const struct fi_info *list);
void ftr_put_infos(struct ftr_thread *thread, const struct fi_info *list);

/* probe.c */
struct ftr_query {
    uint32_t version;
    const char *node, *service;
    uint64_t flags;
    struct fi_info *hints;
};

struct ftr_hint {
    const char *name;
    size_t part; /* where fi_info points to its struct; 0 for a member of fi_info itself */
    size_t offset, size;
    uint32_t since;
    struct ftr_type *type; /* NULL for a pointer */
    bool is_string;
};

extern const struct ftr_hint ftr_hints[]; /* ended by a NULL name */
void ftr_probe_note(struct ftr_call call, const struct ftr_target *target,
                    const struct ftr_query *query, int ret);
void ftr_probe_cancel(void);
void ftr_probe_run(struct ftr_thread *thread);

/* put.c. Arrays that come from the program are read no further than a provider could use them. */
void ftr_put_rows(struct ftr_thread *thread, struct ftr_type *row, const void *rows, size_t count);
void ftr_put_words(struct ftr_thread *thread, struct ftr_type *type, const void *words,
                   size_t count);
void ftr_put_fids(struct ftr_thread *thread, struct fid *const *fids, int count);
void ftr_put_mr_iov(struct ftr_thread *thread, const void *iov, size_t count, struct ftr_view view);
void ftr_put_some_bytes(struct ftr_thread *thread, const void *bytes, size_t size);
void ftr_put_secret(struct ftr_thread *thread, const void *bytes, size_t size);
void ftr_put_fitted(struct ftr_thread *thread, const char *text, const char *buffer, size_t room);
void ftr_put_option(struct ftr_thread *thread, const void *value, size_t size);
void ftr_put_params(struct ftr_thread *thread, const struct fi_param *params, int count);
uint64_t ftr_iov_bytes(const struct iovec *iov, size_t count);
uint64_t ftr_ioc_bytes(const void *ioc, size_t count, int datatype);
uint64_t ftr_datatype_bytes(int datatype, size_t count);
uint64_t ftr_mr_bytes(const struct ftr_fi_mr_attr *attr, uint64_t flags);

/* How much of an output fitted a buffer that had `room`, where `*needed` is its whole size. */
FTR_INLINE size_t ftr_fitted(size_t room, const size_t *needed)
{
    return needed && *needed < room ? *needed : room;
}

/* control.c */
void ftr_put_control_arg(struct ftr_thread *thread, int command, const void *arg, int ret,
                         struct ftr_view view);
void ftr_put_work_op(struct ftr_thread *thread, int op_type, const void *op, struct ftr_view view);
void ftr_put_trigger(struct ftr_thread *thread, const void *context, struct ftr_view view);
