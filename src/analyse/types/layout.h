/* Which bytes a datatype covers, from the arguments of its constructor. */
#pragma once

#include "analyse/roles/shape.h"
#include "analyse/types/datatype.h"

/* The next entry of an array, or a word again and again. */
uint64_t ftr_next_entry(struct ftr_value *value, uint64_t otherwise);

/* Fills an empty layout for the type that the call made; false if that cannot be known. `types`
 * holds the caller's datatypes by name. The caller frees `vectors` either way. */
bool ftr_layout_read(struct ftr_layout *layout, const struct ftr_datatype *made,
                     const struct ftr_intmap *types, const struct ftr_shape *shape,
                     const struct ftr_item *constructor);

/* The memory of `bytes` of data, in elements of `type` from `address`. */
struct ftr_region {
    uint64_t address;
    int64_t bytes;
    const struct ftr_datatype *type;
};

struct ftr_bounds {
    uint64_t low, high; /* the first byte, and the one after the last */
};

/* The region must have a type with a size. Part of an element with holes counts as nothing. */
struct ftr_bounds ftr_region_bounds(const struct ftr_region *region);

FTR_INLINE bool ftr_region_is_dense(const struct ftr_region *region)
{
    const struct ftr_datatype *type = region->type;
    return type->contiguous && (type->extent == type->size || region->bytes <= type->size);
}

/* True if so many elements of the type are sure to cover some byte twice. Only the first 65,536
 * blocks count. */
bool ftr_elements_overlap(const struct ftr_datatype *type, int64_t count);

/* True if some byte is sure to be in both, and then gives the first. Of a large region only the
 * first 65,536 blocks count, and of an unknown layout only the ends of each element. */
bool ftr_regions_meet(const struct ftr_region *one, const struct ftr_region *two,
                      uint64_t *address);
