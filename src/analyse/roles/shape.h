/* A function's roles and uses (docs/roles.md), decoded once so that each call costs no search. */
#pragma once

#include "read/journal/item.h"

// clang-format off
#define FTR_ROLES(X) \
    X(mpi) X(init) X(finalize) X(session) X(abort) X(local) X(nonblocking) \
    X(persistent) X(constructor) X(free) X(send) X(synchronous) X(buffered) X(ready) X(receive) \
    X(probe) X(matched) X(partitioned) X(start) X(wait) X(test) X(one) X(all) X(any) X(some) \
    X(peek) X(cancel) X(collective) X(among_group) X(barrier) X(broadcast) X(gather) X(scatter) \
    X(allgather) X(alltoall) X(reduce) X(allreduce) X(reduce_scatter) X(scan) X(exscan) \
    X(neighbour) X(bridge) X(rma) X(get) X(rma_sync) X(fence) X(access_start) X(access_complete) \
    X(expose_post) X(expose_wait) X(lock) X(unlock) X(flush) X(all_targets) X(io) \
    X(accumulate) X(origin_only)

#define FTR_USES(X) \
    X(error) X(code) X(comm) X(win) X(file) X(group) X(made) X(freed) X(send_buffer) \
    X(send_count) X(send_type) X(send_bytes) X(recv_buffer) X(recv_count) X(recv_type) \
    X(recv_bytes) X(dest) X(send_tag) X(source) X(recv_tag) X(status) X(statuses) X(message) \
    X(request) X(requests) X(index) X(indices) X(sequence) X(root) X(op) X(send_counts) \
    X(recv_counts) X(send_types) X(recv_types) X(target) X(target_disp) X(target_count) \
    X(target_type) X(epoch) X(assert) X(lock_type) X(old_type) X(block_count) X(block_length) \
    X(stride) X(byte_stride) X(displs) X(byte_displs) X(sizes) X(subsizes) X(starts) X(order) \
    X(request_set) X(requests_completed) X(sender_ignored)
// clang-format on

#define FTR_ROLE_NUMBER(name) FTR_ROLE_##name,
enum {
    FTR_ROLES(FTR_ROLE_NUMBER) FTR_ROLE_COUNT
};
#define FTR_ROLE(name) (UINT64_C(1) << FTR_ROLE_##name)

#define FTR_USE_NUMBER(name) FTR_USE_##name,
enum ftr_use {
    FTR_USES(FTR_USE_NUMBER) FTR_USE_COUNT
};

/* Collectives that move the program's data, or only synchronize. */
#define FTR_PATTERN_ROLES                                                                          \
    (FTR_ROLE(barrier) | FTR_ROLE(broadcast) | FTR_ROLE(gather) | FTR_ROLE(scatter) |              \
     FTR_ROLE(allgather) | FTR_ROLE(alltoall) | FTR_ROLE(reduce) | FTR_ROLE(allreduce) |           \
     FTR_ROLE(reduce_scatter) | FTR_ROLE(scan) | FTR_ROLE(exscan))

/* Calls that start, complete or wait for communication. */
#define FTR_COMMUNICATION_ROLES                                                                    \
    (FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(probe) | FTR_ROLE(start) | FTR_ROLE(wait) |     \
     FTR_ROLE(test) | FTR_ROLE(collective) | FTR_ROLE(nonblocking) | FTR_ROLE(persistent) |        \
     FTR_ROLE(rma) | FTR_ROLE(rma_sync))

struct ftr_shape {
    uint64_t roles;                                /* as ftr_mpi_roles_of() gives them */
    const struct ftr_field *fields[FTR_USE_COUNT]; /* NULL where the function has no such use */
    uint64_t any_source, any_tag, proc_null, mpi_root, in_place; /* FTR_ABSENT if not known */
    bool frees_request;
};

void ftr_shape_decode(struct ftr_shape *shape, const struct ftr_function *function);
uint64_t ftr_mpi_roles_of(const struct ftr_function *function); /* 0 in any other layer */

#define FTR_WORD(shape, call, use) ftr_item_word(call, (shape)->fields[FTR_USE_##use])
#define FTR_VALUE(shape, call, use) ftr_item_value(call, (shape)->fields[FTR_USE_##use])

/* The name of the constant that a field holds in this call, or NULL. */
const char *ftr_constant_of(const struct ftr_item *call, const struct ftr_field *field);

/* A word of an event; FTR_ABSENT if the key is missing or holds something else. */
uint64_t ftr_key_word(struct ftr_value map, const char *key);
int64_t ftr_key_int(struct ftr_value map, const char *key, int64_t otherwise);

/* A copy of a string, a name or a constant's name, for free(); NULL for anything else. */
char *ftr_value_text(struct ftr_value value);
