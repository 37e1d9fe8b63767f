/* The addresses of an endpoint and of its peer, which libfabric calls their names. */
#pragma once

#include "fabric/transfer.h"

void ftr_named(struct ftr_thread *thread, struct ftr_fid *ep, const void *address, size_t size);
void ftr_learn_name(struct ftr_thread *thread, struct ftr_fid *ep);
void ftr_learn_peer(struct ftr_thread *thread, struct ftr_fid *ep);
uint64_t ftr_connecting(struct ftr_fid *ep, const void *address);
