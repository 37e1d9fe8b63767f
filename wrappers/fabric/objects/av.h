/* Address vectors: which address stands behind each fi_addr_t. */
#pragma once

#include "fabric/objects/object.h"

void ftr_av_opened(const struct ftr_wrapped *call, struct ftr_fid *domain, void *fid,
                   const struct ftr_fi_av_attr *attr);
void ftr_put_inserted(struct ftr_thread *thread, const struct ftr_fid *av, const void *addresses,
                      size_t count);

/* `given` is the program's array of fi_addr_t, or NULL. The first is for fi_av_insert, and the
 * second for the calls that insert by name. */
void ftr_av_inserted(struct ftr_fid *av, const void *addresses, size_t count,
                     const fi_addr_t *given, int ret);
void ftr_av_resolved(struct ftr_fid *av, size_t count, const fi_addr_t *given, int ret);
void ftr_av_removed(struct ftr_fid *av, const fi_addr_t *removed, size_t count);
