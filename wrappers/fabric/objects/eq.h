/* Event queues: connection events, notifications and errors. */
#pragma once

#include "fabric/objects/object.h"

void ftr_put_eq_entry(struct ftr_thread *thread, const struct ftr_fid *eq, const uint32_t *event,
                      const void *entry, ssize_t size);
void ftr_put_eq_error(struct ftr_thread *thread, const struct ftr_fid *eq,
                      const struct ftr_fi_eq_err_entry *entry, ssize_t ret);
