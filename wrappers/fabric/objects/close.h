/* Closing an object, and what keeps one busy. */
#pragma once

#include "fabric/objects/object.h"

/* The steps of fi_close: before the real call, after it, and once its results are recorded. */
void ftr_closing(struct ftr_fid *object);
void ftr_closed(struct ftr_fid *object, int ret);
void ftr_forget_closed(struct ftr_thread *thread, struct ftr_fid *object, int ret);

/* The objects that were opened from this one or bound to it, if the result is -FI_EBUSY. */
void ftr_put_children(struct ftr_thread *thread, const struct ftr_fid *object, int ret);
uint64_t ftr_child_count(const struct ftr_fid *object, int ret);
