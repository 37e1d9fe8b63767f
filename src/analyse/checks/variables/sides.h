/* The memory that a call reads and writes, by the uses of its fields. */
#pragma once

#include "analyse/replay/pending.h"
#include "analyse/types/layout.h"

enum ftr_side {
    FTR_SEND_SIDE,
    FTR_RECEIVE_SIDE,
    FTR_WINDOW_SIDE, /* the memory that a window exposes */
};

/* Its buffer, count, type and bytes. */
FTR_INLINE const struct ftr_field *const *ftr_side_fields(const struct ftr_shape *shape,
                                                          enum ftr_side side)
{
    return &shape->fields[side == FTR_SEND_SIDE ? FTR_USE_send_buffer : FTR_USE_recv_buffer];
}

/* False if the call has no such buffer, or MPI does not touch it. Where the call has an array of
 * displacements, this is the buffer's address and size alone. */
FTR_INLINE bool ftr_side_region(struct ftr_task *task, const struct ftr_shape *shape,
                                const struct ftr_item *call, enum ftr_side side,
                                struct ftr_region *region)
{
    const struct ftr_field *const *fields = ftr_side_fields(shape, side);
    if (!fields[0] || (region->bytes = (int64_t)ftr_item_word(call, fields[3])) <= 0)
        return false;
    region->address = ftr_item_word(call, fields[0]);
    region->type = ftr_datatype_of(task, ftr_item_word(call, fields[2]));
    const struct ftr_field *peer =
        shape->fields[FTR_USE_target]
            ?: shape->fields[side == FTR_SEND_SIDE ? FTR_USE_dest : FTR_USE_source];
    return region->address != FTR_ABSENT && region->address != shape->in_place &&
           (!peer || ftr_item_word(call, peer) != shape->proc_null);
}

/* The parts of a buffer for each peer. Gives those that are not empty, one by one. */
struct ftr_parts {
    struct ftr_task *task;
    uint64_t address;
    struct ftr_value counts, displs, types;
    bool in_bytes; /* the displacements are, and each part has its own type */
};

/* `displs` is the side's field of displacements. */
struct ftr_parts ftr_parts_of(struct ftr_task *task, const struct ftr_shape *shape,
                              const struct ftr_item *call, enum ftr_side side,
                              const struct ftr_field *displs);
bool ftr_parts_next(struct ftr_parts *parts, struct ftr_region *region);

/* The memory that a `handle` event gives to a window. False if it is MPI's own, or there is none.
 */
bool ftr_window_region(const struct ftr_item *event, struct ftr_region *region);

struct ftr_region ftr_region_of_bytes(uint64_t address, int64_t bytes);

const char *ftr_phrase_side(enum ftr_side side); /* "a send buffer" */
