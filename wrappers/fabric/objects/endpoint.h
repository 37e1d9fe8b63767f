/* Endpoints, their contexts and aliases, and what they are bound to. */
#pragma once

#include "fabric/objects/object.h"

void ftr_endpoint_opened(const struct ftr_wrapped *call, struct ftr_fid *parent, enum ftr_kind kind,
                         void *fid, const struct fi_info *info);
void ftr_context_opened(const struct ftr_wrapped *call, struct ftr_fid *parent, void *fid,
                        const struct ftr_fi_tx_attr *tx, const struct ftr_fi_rx_attr *rx);
void ftr_shared_context_opened(const struct ftr_wrapped *call, struct ftr_fid *domain,
                               struct fid_ep **context, const struct ftr_fi_rx_attr *attr);

/* For every call that binds one object to another, or adds it to a poll set or removes it. */
void ftr_bound(struct ftr_thread *thread, struct ftr_fid *object, struct fid *to, uint64_t flags);
void ftr_unbound(struct ftr_thread *thread, struct ftr_fid *object, struct fid *from);

/* ftr_shadow_lift() for a call that sets an endpoint up. No provider writes to the tables of one
 * that is enabled, and other threads may be using it by then. */
void ftr_shadow_lift_unless_enabled(struct fid *fid, enum ftr_kind kind);

/* Gives shadows again to the objects that this one is bound to. Some providers replace the tables
 * of a CQ or a context when its endpoint is set up. */
void ftr_shadow_bindings(const struct ftr_fid *object);

/* Follows a successful fi_control, which may enable an endpoint, set its flags or make an alias. */
void ftr_controlled(const struct ftr_wrapped *call, struct ftr_fid *object, int command, void *arg);
