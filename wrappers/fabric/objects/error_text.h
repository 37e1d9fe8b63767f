/* The provider's own words for an error entry. The program may never ask for them, so fitrace asks
 * only when that is safe. */
#pragma once

#include "fabric/objects/object.h"

/* Waits while a provider is being asked for a text, which needs its endpoints to stay enabled. */
void ftr_endpoint_set_enabled(struct ftr_fid *ep, bool enabled);

/* Each puts the key `text`, or nothing. */
void ftr_put_cq_error_text(struct ftr_thread *thread, const struct ftr_fid *cq,
                           const struct ftr_fi_cq_err_entry *entry);
void ftr_put_eq_error_text(struct ftr_thread *thread, const struct ftr_fid *eq,
                           const struct ftr_fi_eq_err_entry *entry);
