/* Who is at the other end of an endpoint, and which transports lead there. */
#pragma once

#include "ucx/object.h"

/* These list an address of this process as `ucx_addresses`, in the form of a `peer`. */
void ftr_ucx_own_address(struct ftr_thread *thread, const void *address);
void ftr_ucx_listening(const struct ftr_wrapped *call, void *listener, const void *worker);

/* A label, or FTR_ABSENT. It must be taken before the call, which frees a connection request. */
uint64_t ftr_ucx_peer_in(const struct ftr_ucp_ep_params *params);

void ftr_ucx_connected(const struct ftr_wrapped *call, void *ep, const void *worker,
                       const struct ftr_ucp_ep_params *params, uint64_t peer);
uint64_t ftr_ucx_accepted(const struct ftr_wrapped *call, void *ep); /* returns its name */

/* How many endpoints have been made through a socket address and are not known to be connected. */
extern FTR_LOCAL _Atomic unsigned ftr_ucx_unsettled;

/* For an endpoint on which an operation has just succeeded, so that it is connected and sound. */
void ftr_ucx_settle(struct ftr_thread *thread, void *ep);
