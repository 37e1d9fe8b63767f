#include "mpi/check/layout.h"

#include <stdlib.h>

enum {
    MAX_RUNS = 1 << 14,
    MAX_STEPS = 1 << 17,
    MAX_DEPTH = 16,
};

/* A derived datatype, with the arguments that made it. */
struct recipe {
    int combiner;
    int *ints;
    MPI_Aint *addresses;
    MPI_Datatype *types;
};

struct builder {
    struct ftr_layout layout;
    size_t steps;
    unsigned depth;
    bool keeps_apart; /* the next run is not joined to the last */
};

static bool make_room(struct ftr_layout *layout)
{
    if (layout->count < layout->capacity)
        return true;
    struct ftr_byte_run *runs = realloc(layout->runs, (2 * layout->count + 1) * sizeof *runs);
    if (runs) {
        layout->runs = runs;
        layout->capacity = 2 * layout->count + 1;
    }
    return runs;
}

static void add_run(struct builder *builder, uintptr_t start, uint64_t size)
{
    struct ftr_layout *layout = &builder->layout;
    if (start + size <= start)
        return;
    if (layout->count && !builder->keeps_apart && layout->runs[layout->count - 1].end == start) {
        layout->runs[layout->count - 1].end += size;
    } else if (make_room(layout)) {
        layout->runs[layout->count++] = (struct ftr_byte_run){start, start + size};
    } else {
        layout->is_partial = true;
        return;
    }
    layout->bytes += size;
    builder->keeps_apart = false;
}

static bool goes_on(struct builder *builder)
{
    bool has_room = builder->layout.count < MAX_RUNS && builder->steps++ < MAX_STEPS;
    builder->layout.is_partial |= !has_room;
    return has_room;
}

/* What follows lies at a displacement of its own. Two allocations may happen to adjoin. */
static void displace(struct builder *builder)
{
    builder->layout.is_scattered = builder->keeps_apart = true;
}

static void add_elements(struct builder *builder, uintptr_t address, int64_t count,
                         MPI_Datatype type);

static MPI_Count extent_of(MPI_Datatype type)
{
    MPI_Count lb = 0, extent = 0;
    PMPI(Type_get_extent_x)(type, &lb, &extent);
    return extent;
}

/* False for a predefined datatype, and for one that a large constructor made. */
static bool has_recipe(MPI_Datatype type, int *combiner)
{
    int ints, addresses, types;
    if (ftr_mpi_envelope(type).large_counts)
        return false;
    PMPI(Type_get_envelope)(type, &ints, &addresses, &types, combiner);
    return types > 0;
}

static void add_subarray(struct builder *builder, uintptr_t address, const struct recipe *recipe)
{
    ptrdiff_t dimensions = recipe->ints[0];
    const int *sizes = recipe->ints + 1, *subsizes = sizes + dimensions;
    const int *starts = subsizes + dimensions;
    bool is_c = starts[dimensions] == MPI_ORDER_C;
    MPI_Count extent = extent_of(recipe->types[0]);
    for (int64_t row = 0; goes_on(builder); row++) {
        int64_t rest = row, stride = extent, offset = 0;
        for (ptrdiff_t i = 0; i < dimensions; i++) { /* from the one that varies fastest */
            ptrdiff_t at = is_c ? dimensions - 1 - i : i;
            offset += (starts[at] + (i ? rest % subsizes[at] : 0)) * stride;
            rest /= i ? subsizes[at] : 1;
            stride *= sizes[at];
        }
        if (rest)
            return;
        add_elements(builder, address + (uintptr_t)offset, subsizes[is_c ? dimensions - 1 : 0],
                     recipe->types[0]);
    }
}

/* The constructors whose first integer is a number of blocks. */
static void add_blocks(struct builder *builder, uintptr_t address, const struct recipe *recipe)
{
    const int *ints = recipe->ints;
    int combiner = recipe->combiner;
    bool is_struct = combiner == MPI_COMBINER_STRUCT;
    bool has_lengths =
        is_struct || combiner == MPI_COMBINER_INDEXED || combiner == MPI_COMBINER_HINDEXED;
    MPI_Count extent = extent_of(recipe->types[0]);
    for (int64_t i = 0; i < ints[0] && goes_on(builder); i++) {
        int64_t offset = combiner == MPI_COMBINER_VECTOR          ? i * ints[2] * extent
                         : combiner == MPI_COMBINER_HVECTOR       ? i * recipe->addresses[0]
                         : combiner == MPI_COMBINER_INDEXED       ? ints[1 + ints[0] + i] * extent
                         : combiner == MPI_COMBINER_INDEXED_BLOCK ? ints[2 + i] * extent
                                                                  : recipe->addresses[i];
        if (combiner != MPI_COMBINER_VECTOR)
            displace(builder);
        add_elements(builder, address + (uintptr_t)offset, ints[1 + (has_lengths ? i : 0)],
                     recipe->types[is_struct ? i : 0]);
    }
}

static void add_element(struct builder *builder, uintptr_t address, const struct recipe *recipe)
{
    switch (recipe->combiner) {
    case MPI_COMBINER_DUP:
    case MPI_COMBINER_RESIZED:
        return add_elements(builder, address, 1, recipe->types[0]);
    case MPI_COMBINER_CONTIGUOUS:
        return add_elements(builder, address, recipe->ints[0], recipe->types[0]);
    case MPI_COMBINER_SUBARRAY:
        return add_subarray(builder, address, recipe);
    case MPI_COMBINER_VECTOR:
    case MPI_COMBINER_HVECTOR:
    case MPI_COMBINER_INDEXED:
    case MPI_COMBINER_HINDEXED:
    case MPI_COMBINER_INDEXED_BLOCK:
    case MPI_COMBINER_HINDEXED_BLOCK:
    case MPI_COMBINER_STRUCT:
        return add_blocks(builder, address, recipe);
    default:
        builder->layout.is_partial = true;
    }
}

static void add_derived(struct builder *builder, uintptr_t address, int64_t count,
                        MPI_Datatype type, int combiner)
{
    struct ftr_mpi_envelope sizes = ftr_mpi_envelope(type);
    struct recipe recipe = {combiner, calloc((size_t)sizes.integers + 1, sizeof(int)),
                            calloc((size_t)sizes.addresses + 1, sizeof(MPI_Aint)),
                            calloc((size_t)sizes.datatypes, sizeof(MPI_Datatype))};
    MPI_Count extent = extent_of(type);
    if (recipe.ints && recipe.addresses && recipe.types) {
        ftr_real_MPI_Type_get_contents get_contents = PMPI(Type_get_contents);
        get_contents(type, (int)sizes.integers, (int)sizes.addresses, (int)sizes.datatypes,
                     recipe.ints, recipe.addresses, recipe.types);
        builder->depth++;
        builder->steps += (size_t)sizes.datatypes;
        for (int64_t i = 0; i < count && goes_on(builder); i++)
            add_element(builder, address + (uintptr_t)(i * extent), &recipe);
        builder->depth--;
        for (MPI_Count i = 0; i < sizes.datatypes; i++)
            if (ftr_mpi_envelope(recipe.types[i]).datatypes) /* it is not predefined */
                PMPI(Type_free)(&recipe.types[i]);
    } else {
        builder->layout.is_partial = true;
    }
    free(recipe.ints);
    free(recipe.addresses);
    free(recipe.types);
}

static void add_elements(struct builder *builder, uintptr_t address, int64_t count,
                         MPI_Datatype type)
{
    MPI_Count size = 0, true_lb = 0, true_extent = 0, extent = extent_of(type);
    PMPI(Type_size_x)(type, &size);
    PMPI(Type_get_true_extent_x)(type, &true_lb, &true_extent);
    int combiner;
    if (size <= 0 || count <= 0)
        return;
    if (size == true_extent && size == extent)
        add_run(builder, address + (uintptr_t)true_lb, (uint64_t)size * (uint64_t)count);
    else if (size == true_extent)
        for (int64_t i = 0; i < count && goes_on(builder); i++)
            add_run(builder, address + (uintptr_t)(true_lb + i * extent), (uint64_t)size);
    else if (builder->depth < MAX_DEPTH && has_recipe(type, &combiner))
        add_derived(builder, address, count, type, combiner);
    else
        builder->layout.is_partial = true;
}

/* MPI is asked only about a datatype that is known to be valid. */
static void add_part(struct builder *builder, struct ftr_thread *thread, uintptr_t address,
                     int64_t count, MPI_Datatype type, int64_t elements_before)
{
    const struct ftr_mpi_datatype *record =
        (const void *)ftr_mpi_find(thread, &ftr_mpi_kind_datatype, (uintptr_t)type);
    if (record->handle.known && record->handle.base.name != FTR_MPI_NULL_NAME)
        add_elements(builder, address + (uintptr_t)(elements_before * record->extent), count, type);
}

struct ftr_layout ftr_layout_of(struct ftr_thread *thread, const struct ftr_check_buffer *buffer)
{
    struct builder builder = {0};
    uintptr_t address = (uintptr_t)buffer->address;
    if (buffer->count > 0)
        add_part(&builder, thread, address, buffer->count, buffer->type, 0);
    bool has_parts = buffer->counts.at && buffer->displacements.at;
    for (int64_t i = 0; has_parts && i < buffer->counts.count && goes_on(&builder); i++) {
        int64_t count = ftr_mpi_int_at(buffer->counts, i);
        int64_t displacement = ftr_mpi_int_at(buffer->displacements, i);
        displace(&builder);
        if (count > 0 && buffer->types)
            add_part(&builder, thread, address + (uintptr_t)displacement, count, buffer->types[i],
                     0);
        else if (count > 0)
            add_part(&builder, thread, address, count, buffer->type, displacement);
    }
    return builder.layout;
}

struct ftr_layout ftr_layout_slice(const struct ftr_layout *layout, uint64_t first, uint64_t end)
{
    struct builder builder = {0};
    uint64_t position = 0;
    for (size_t i = 0; i < layout->count && position < end; i++) {
        uint64_t after = position + (layout->runs[i].end - layout->runs[i].start);
        uint64_t from = first > position ? first : position, to = end < after ? end : after;
        if (from < to)
            add_run(&builder, layout->runs[i].start + (from - position), to - from);
        position = after;
    }
    return builder.layout;
}

const struct ftr_byte_run *ftr_layout_locate(const struct ftr_layout *layout, uint64_t position,
                                             uintptr_t *address)
{
    const struct ftr_byte_run *run = layout->runs;
    for (; position >= run->end - run->start; run++)
        position -= run->end - run->start;
    *address = run->start + position;
    return run;
}

bool ftr_layout_overlaps(const struct ftr_layout *layout, uintptr_t start, uintptr_t end)
{
    for (size_t i = 0; i < layout->count; i++)
        if (layout->runs[i].start < end && start < layout->runs[i].end)
            return true;
    return false;
}
