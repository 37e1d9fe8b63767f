/* The addresses of an endpoint and of its peer, which libfabric calls their names. */
#pragma once

#include "fabric/transfer.h"

/* Records the endpoint's own address, which fi_getname has given. */
void ftr_named(struct ftr_thread *thread, struct ftr_fid *ep, const void *address, size_t size);

/* These ask the provider for the endpoint's address; the second also for its peer's. */
void ftr_learn_name(struct ftr_thread *thread, struct ftr_fid *ep);
void ftr_learn_peer(struct ftr_thread *thread, struct ftr_fid *ep);

/* Records the address given to fi_connect, and returns the word for the key `peer`. */
uint64_t ftr_connecting(struct ftr_fid *ep, const void *address);
