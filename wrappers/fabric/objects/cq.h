/* Completion queues: their entries, each with the operation that posted it. */
#pragma once

#include "fabric/objects/object.h"

void ftr_cq_opened(const struct ftr_wrapped *call, struct ftr_fid *domain, void *fid,
                   const struct ftr_fi_cq_attr *attr);

/* Each puts `entries` and then `completes`, and sets `unsure` if a match was a guess. */
void ftr_put_completions(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *cq,
                         const void *entries, ssize_t count, bool *unsure);
void ftr_put_cq_error(struct ftr_thread *thread, struct ftr_call call, struct ftr_fid *cq,
                      const struct ftr_fi_cq_err_entry *entry, ssize_t ret, bool *unsure);
