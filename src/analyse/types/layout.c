#include "analyse/types/layout.h"

#include <stdlib.h>

enum {
    MAX_VECTORS = 1 << 14,
    MAX_BLOCKS = 1 << 16,
    MAX_DIMENSIONS = 32,
};

static bool push(struct ftr_layout *layout, struct ftr_vector vector)
{
    if (vector.stride == vector.length)
        vector = (struct ftr_vector){vector.offset, vector.length * vector.count, 0, 1};
    if (!vector.length || !vector.count)
        return true;
    if (layout->count == MAX_VECTORS)
        return false;
    FTR_RESERVE(layout->vectors, layout->capacity, layout->count + 1);
    layout->vectors[layout->count++] = vector;
    return true;
}

/* Adds `copies` of a layout, `step` apart from `base`. False if not all of them fit. */
static bool add_copies(struct ftr_layout *to, const struct ftr_layout *from, uint64_t base,
                       uint64_t copies, uint64_t step)
{
    for (size_t index = 0; index < from->count; index++) {
        struct ftr_vector vector = from->vectors[index];
        vector.offset += base;
        uint64_t left = copies;
        if (vector.count == 1 || vector.stride * vector.count == step) {
            vector.stride = vector.count == 1 ? step : vector.stride;
            vector.count *= copies;
            left = 1;
        }
        for (; left; left--, vector.offset += step)
            if (!push(to, vector))
                return false;
    }
    return true;
}

/* False if that gave only some of their bytes. */
static bool add_elements(struct ftr_layout *to, const struct ftr_datatype *type, uint64_t base,
                         uint64_t count)
{
    if (!type || !type->size || !count)
        return type != NULL;
    struct ftr_vector known = {(uint64_t)type->true_lb, (uint64_t)type->size, 0, 1};
    if (!type->contiguous)
        known = (struct ftr_vector){known.offset, 1, (uint64_t)type->true_extent - 1, 2};
    struct ftr_layout plain = {&known, 1, 0};
    return add_copies(to, type->layout.count ? &type->layout : &plain, base, count,
                      (uint64_t)type->extent) &&
           (type->contiguous || type->layout.count);
}

static bool repeat_in_place(struct ftr_layout *layout, uint64_t base, uint64_t copies,
                            uint64_t step)
{
    struct ftr_layout part = *layout;
    *layout = (struct ftr_layout){0};
    bool whole = add_copies(layout, &part, base, copies, step);
    free(part.vectors);
    return whole;
}

uint64_t ftr_next_entry(struct ftr_value *value, uint64_t otherwise)
{
    uint64_t words[FTR_MAX_WORDS];
    if (value->tag == FTR_VALUE_WORD)
        return value->word;
    return ftr_value_next_words(value, words) ? words[0] : otherwise;
}

static bool read_listed(struct ftr_layout *layout, const struct ftr_intmap *types,
                        const struct ftr_shape *shape, const struct ftr_item *call)
{
    bool in_bytes = shape->fields[FTR_USE_byte_displs];
    struct ftr_value displs =
        in_bytes ? FTR_VALUE(shape, call, byte_displs) : FTR_VALUE(shape, call, displs);
    struct ftr_value lengths = FTR_VALUE(shape, call, block_length);
    struct ftr_value names = FTR_VALUE(shape, call, old_type);
    for (uint64_t displ[FTR_MAX_WORDS]; ftr_value_next_words(&displs, displ);) {
        const struct ftr_datatype *old = ftr_intmap_get(types, ftr_next_entry(&names, FTR_ABSENT));
        if (!old || !add_elements(layout, old, displ[0] * (in_bytes ? 1 : (uint64_t)old->extent),
                                  ftr_next_entry(&lengths, 0)))
            return false;
    }
    return true;
}

static bool read_subarray(struct ftr_layout *layout, const struct ftr_datatype *old,
                          const struct ftr_shape *shape, const struct ftr_item *call)
{
    struct ftr_value sizes = FTR_VALUE(shape, call, sizes), starts = FTR_VALUE(shape, call, starts);
    struct ftr_value subsizes = FTR_VALUE(shape, call, subsizes);
    struct dimension {
        uint64_t size, subsize, start;
    } dimensions[MAX_DIMENSIONS];
    size_t count = 0;
    for (uint64_t size; count < MAX_DIMENSIONS && (size = ftr_next_entry(&sizes, 0));)
        dimensions[count++] =
            (struct dimension){size, ftr_next_entry(&subsizes, 0), ftr_next_entry(&starts, 0)};

    bool last_is_fastest = ftr_value_is(FTR_VALUE(shape, call, order), "MPI_ORDER_C");
    bool whole = add_elements(layout, old, 0, 1);
    uint64_t step = (uint64_t)old->extent;
    for (size_t index = 0; whole && index < count; index++) {
        const struct dimension *each = &dimensions[last_is_fastest ? count - 1 - index : index];
        whole = repeat_in_place(layout, each->start * step, each->subsize, step);
        step *= each->size;
    }
    return whole;
}

static bool read_strided(struct ftr_layout *layout, const struct ftr_datatype *old,
                         const struct ftr_shape *shape, const struct ftr_item *call)
{
    struct ftr_value length = FTR_VALUE(shape, call, block_length);
    struct ftr_value count = FTR_VALUE(shape, call, block_count);
    uint64_t stride = shape->fields[FTR_USE_stride]
                          ? FTR_WORD(shape, call, stride) * (uint64_t)old->extent
                          : FTR_WORD(shape, call, byte_stride);
    return add_elements(layout, old, 0, ftr_next_entry(&length, 1)) &&
           repeat_in_place(layout, 0, ftr_next_entry(&count, 1), stride);
}

/* A layout is believed only if it has the size and the first byte that MPI gave for the type. */
static bool adds_up(const struct ftr_layout *layout, const struct ftr_datatype *type)
{
    uint64_t size = 0;
    int64_t lowest = INT64_MAX;
    for (const struct ftr_vector *vector = layout->vectors;
         vector != layout->vectors + layout->count; vector++) {
        size += vector->length * vector->count;
        uint64_t back = (int64_t)vector->stride < 0 ? vector->stride * (vector->count - 1) : 0;
        if ((int64_t)(vector->offset + back) < lowest)
            lowest = (int64_t)(vector->offset + back);
    }
    return size == (uint64_t)type->size && lowest == type->true_lb;
}

bool ftr_layout_read(struct ftr_layout *layout, const struct ftr_datatype *made,
                     const struct ftr_intmap *types, const struct ftr_shape *shape,
                     const struct ftr_item *constructor)
{
    const struct ftr_datatype *old = ftr_intmap_get(types, FTR_WORD(shape, constructor, old_type));
    bool whole;
    if (shape->fields[FTR_USE_displs] || shape->fields[FTR_USE_byte_displs])
        whole = read_listed(layout, types, shape, constructor);
    else if (shape->fields[FTR_USE_sizes])
        whole = old && read_subarray(layout, old, shape, constructor);
    else
        whole = old && read_strided(layout, old, shape, constructor);
    return whole && layout->count && adds_up(layout, made);
}

struct ftr_bounds ftr_region_bounds(const struct ftr_region *region)
{
    const struct ftr_datatype *type = region->type;
    uint64_t low = region->address + (uint64_t)type->true_lb;
    if (ftr_region_is_dense(region))
        return (struct ftr_bounds){low, low + (uint64_t)region->bytes};
    if (region->bytes < type->size)
        return (struct ftr_bounds){low, low};
    uint64_t high = low + (uint64_t)type->true_extent;
    uint64_t reach = (uint64_t)(region->bytes / type->size - 1) * (uint64_t)type->extent;
    return type->extent < 0 ? (struct ftr_bounds){low + reach, high}
                            : (struct ftr_bounds){low, high + reach};
}

struct blocks {
    struct ftr_bounds *list;
    size_t count, capacity;
};

static int by_low(const void *left, const void *right)
{
    uint64_t one = ((const struct ftr_bounds *)left)->low;
    uint64_t two = ((const struct ftr_bounds *)right)->low;
    return (one > two) - (one < two);
}

static struct blocks sorted_blocks(const struct ftr_region *region)
{
    struct ftr_layout layout = {0};
    if (ftr_region_is_dense(region))
        push(&layout,
             (struct ftr_vector){ftr_region_bounds(region).low, (uint64_t)region->bytes, 0, 1});
    else
        add_elements(&layout, region->type, region->address,
                     (uint64_t)(region->bytes / region->type->size));

    struct blocks blocks = {0};
    for (size_t index = 0; index < layout.count; index++) {
        struct ftr_vector vector = layout.vectors[index];
        for (; vector.count && blocks.count < MAX_BLOCKS;
             vector.count--, vector.offset += vector.stride) {
            FTR_RESERVE(blocks.list, blocks.capacity, blocks.count + 1);
            blocks.list[blocks.count++] =
                (struct ftr_bounds){vector.offset, vector.offset + vector.length};
        }
    }
    free(layout.vectors);
    if (blocks.count)
        qsort(blocks.list, blocks.count, sizeof(*blocks.list), by_low);
    return blocks;
}

/* True if each block lies after the one before it, as in most types. */
static bool ascends(const struct ftr_layout *layout)
{
    uint64_t end = (uint64_t)INT64_MIN;
    for (size_t index = 0; index < layout->count; index++) {
        const struct ftr_vector *vector = &layout->vectors[index];
        if ((int64_t)vector->offset < (int64_t)end ||
            (vector->count > 1 && (int64_t)vector->stride < (int64_t)vector->length))
            return false;
        end = vector->offset + vector->stride * (vector->count - 1) + vector->length;
    }
    return true;
}

bool ftr_elements_overlap(const struct ftr_datatype *type, int64_t count)
{
    if (type->size > type->true_extent)
        return true;
    if (type->extent >= type->true_extent || type->extent <= -type->true_extent)
        count = 1;
    if (type->contiguous)
        return count > 1;
    struct ftr_region region = {.address = UINT64_C(1) << 62, .type = type}; /* far from wrapping */
    if (!type->layout.count || (count == 1 && ascends(&type->layout)) ||
        __builtin_mul_overflow(count, type->size, &region.bytes))
        return false;
    struct blocks blocks = sorted_blocks(&region);
    bool overlap = false;
    for (size_t index = 1; !overlap && index < blocks.count; index++)
        overlap = blocks.list[index].low < blocks.list[index - 1].high;
    free(blocks.list);
    return overlap;
}

static bool bounds_meet(struct ftr_bounds one, struct ftr_bounds two, uint64_t *address)
{
    *address = one.low > two.low ? one.low : two.low;
    return *address < one.high && *address < two.high;
}

bool ftr_regions_meet(const struct ftr_region *one, const struct ftr_region *two, uint64_t *address)
{
    if (!bounds_meet(ftr_region_bounds(one), ftr_region_bounds(two), address))
        return false;
    if (ftr_region_is_dense(one) && ftr_region_is_dense(two))
        return true;
    struct blocks left = sorted_blocks(one), right = sorted_blocks(two);
    bool met = false;
    for (size_t i = 0, j = 0; !met && i < left.count && j < right.count;) {
        met = bounds_meet(left.list[i], right.list[j], address);
        if (left.list[i].high < right.list[j].high)
            i++;
        else
            j++;
    }
    free(left.list);
    free(right.list);
    return met;
}
