#include "analyse/checks/variables/sides.h"

struct ftr_parts ftr_parts_of(struct ftr_task *task, const struct ftr_shape *shape,
                              const struct ftr_item *call, enum ftr_side side,
                              const struct ftr_field *displs)
{
    bool sends = side == FTR_SEND_SIDE;
    const struct ftr_field *types = shape->fields[sends ? FTR_USE_send_types : FTR_USE_recv_types];
    return (struct ftr_parts){
        .task = task,
        .address = sends ? FTR_WORD(shape, call, send_buffer) : FTR_WORD(shape, call, recv_buffer),
        .counts = sends ? FTR_VALUE(shape, call, send_counts) : FTR_VALUE(shape, call, recv_counts),
        .displs = ftr_item_value(call, displs),
        .types = ftr_item_value(
            call, types ?: shape->fields[sends ? FTR_USE_send_type : FTR_USE_recv_type]),
        .in_bytes = types,
    };
}

bool ftr_parts_next(struct ftr_parts *parts, struct ftr_region *region)
{
    for (uint64_t displ[FTR_MAX_WORDS]; ftr_value_next_words(&parts->displs, displ);) {
        int64_t count = (int64_t)ftr_next_entry(&parts->counts, 0);
        const struct ftr_datatype *type =
            ftr_datatype_of(parts->task, ftr_next_entry(&parts->types, FTR_ABSENT));
        if (count <= 0 || !type || type->size <= 0 ||
            __builtin_mul_overflow(count, type->size, &region->bytes))
            continue;
        region->address = parts->address + *displ * (parts->in_bytes ? 1 : (uint64_t)type->extent);
        region->type = type;
        return true;
    }
    return false;
}

struct ftr_region ftr_region_of_bytes(uint64_t address, int64_t bytes)
{
    static const struct ftr_datatype byte = {
        .size = 1, .extent = 1, .true_extent = 1, .contiguous = true, .predefined = true};
    return (struct ftr_region){address, bytes, &byte};
}

bool ftr_window_region(const struct ftr_item *event, struct ftr_region *region)
{
    if (!ftr_item_is_event(event, "handle") || event->restated ||
        !ftr_value_is(ftr_value_get(event->body, "flavor"), "create"))
        return false;
    *region = ftr_region_of_bytes(ftr_key_word(event->body, "base"),
                                  ftr_key_int(event->body, "bytes", 0));
    return region->bytes > 0;
}

const char *ftr_phrase_side(enum ftr_side side)
{
    return side == FTR_SEND_SIDE      ? "a send buffer"
           : side == FTR_RECEIVE_SIDE ? "a receive buffer"
                                      : "a window";
}
