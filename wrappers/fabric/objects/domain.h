/* Fabrics, domains and memory regions. */
#pragma once

#include "fabric/objects/object.h"
#include <rdma/fi_domain.h>

void ftr_fabric_opened(const struct ftr_wrapped *call, struct fid_fabric *fabric,
                       const void *fabric_attr);
void ftr_domain_opened(const struct ftr_wrapped *call, struct ftr_fid *fabric, void *domain,
                       const struct fi_info *info);
void ftr_mr_opened(const struct ftr_wrapped *call, struct ftr_fid *domain, struct fid_mr *mr,
                   uint64_t bytes);

/* Sets the object's address format and size from those that the fi_info states. */
void ftr_take_address_format(struct ftr_fid *object, const struct fi_info *info);
