/* What decides a process's choice of transports, in words. */
#pragma once

#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"

/* "UCX_TLS=tcp and UCX_NET_DEVICES=eth0", or those of libfabric. NULL if none is set. */
const char *ftr_phrase_settings(const struct ftr_task *task, bool of_ucx);

/* The active RDMA ports of its host, such as "mlx5_0:1"; NULL if there is none. */
const char *ftr_phrase_rdma(const struct ftr_task *task);

/* "rank 1 on node08", the address if no traced process has it, or "an unknown peer". */
const char *ftr_phrase_owner(const struct ftr_task *owner, const char *address);
