/* The replay knows a datatype's bytes and its signature, but not which entry lies where. So for
 * each element, the bytes of each kind of number are counted on both sides. */
#include "analyse/checks/variables/misfit.h"

#include <string.h>
#include <sys/param.h>

enum {
    MAX_ELEMENTS = 16,
    MAX_STEPS = 4096,
    MAX_KINDS = 12,
};

/* On the 64-bit Linux systems that fitrace runs on. Any other type fits anything. */
static const struct basic {
    enum ftr_holds holds;
    uint64_t size, parts;
    const char *names;
} basics[] = {
    {FTR_HOLDS_INTEGER, 1, 1, "MPI_C_BOOL MPI_CXX_BOOL"},
    {FTR_HOLDS_INTEGER, 2, 1,
     "MPI_SHORT MPI_UNSIGNED_SHORT MPI_INT16_T MPI_UINT16_T MPI_INTEGER2 MPI_LOGICAL2"},
    {FTR_HOLDS_INTEGER, 4, 1,
     "MPI_INT MPI_UNSIGNED MPI_INT32_T MPI_UINT32_T MPI_WCHAR MPI_INTEGER MPI_INTEGER4 MPI_LOGICAL "
     "MPI_LOGICAL4"},
    {FTR_HOLDS_INTEGER, 8, 1,
     "MPI_LONG MPI_UNSIGNED_LONG MPI_LONG_LONG MPI_UNSIGNED_LONG_LONG MPI_INT64_T MPI_UINT64_T "
     "MPI_AINT MPI_OFFSET MPI_COUNT MPI_INTEGER8 MPI_LOGICAL8"},
    {FTR_HOLDS_REAL, 4, 1, "MPI_FLOAT MPI_REAL MPI_REAL4"},
    {FTR_HOLDS_REAL, 8, 1, "MPI_DOUBLE MPI_DOUBLE_PRECISION MPI_REAL8"},
    {FTR_HOLDS_REAL, 16, 1, "MPI_LONG_DOUBLE MPI_REAL16"},
    {FTR_HOLDS_REAL, 8, 2, "MPI_C_FLOAT_COMPLEX MPI_CXX_FLOAT_COMPLEX MPI_COMPLEX MPI_COMPLEX8"},
    {FTR_HOLDS_REAL, 16, 2,
     "MPI_C_DOUBLE_COMPLEX MPI_CXX_DOUBLE_COMPLEX MPI_DOUBLE_COMPLEX MPI_COMPLEX16"},
    {FTR_HOLDS_REAL, 32, 2, "MPI_C_LONG_DOUBLE_COMPLEX MPI_CXX_LONG_DOUBLE_COMPLEX MPI_COMPLEX32"},
    {FTR_HOLDS_ANYTHING, 1, 1, ""},
};

/* The bytes that a datatype has of each kind of number. */
struct budget {
    struct share {
        const char *basic;
        enum ftr_holds holds;
        uint64_t unit, bytes;
    } shares[MAX_KINDS];
    size_t count;
    uint64_t untyped;
};

struct comparison {
    const struct ftr_variable_type *type;
    uint64_t start;
    struct budget left;
    uint64_t excess, anything; /* bytes that found no share; bytes that may hold anything */
    struct ftr_misfit first;
    unsigned steps;
};

static const struct basic *basic_named(const char *name)
{
    const struct basic *basic = basics;
    while (basic->holds != FTR_HOLDS_ANYTHING && !ftr_has_word(basic->names, name))
        basic++;
    return basic;
}

static struct share *share_for(struct budget *budget, enum ftr_holds holds, uint64_t unit)
{
    for (struct share *share = budget->shares; share < budget->shares + budget->count; share++)
        if (share->holds == holds && share->unit == unit)
            return share;
    return NULL;
}

/* For one element. False if it has no numbers, or its sizes are not the usual ones. */
static bool read_budget(const struct ftr_datatype *type, struct budget *budget)
{
    uint64_t total = 0;
    *budget = (struct budget){0};
    for (const struct ftr_type_run *run = type->runs; run < type->runs + type->run_count; run++) {
        const struct basic *basic = basic_named(run->basic);
        uint64_t unit = basic->size / basic->parts;
        uint64_t bytes = basic->size * (uint64_t)run->count * (uint64_t)type->repeat;
        struct share *share = share_for(budget, basic->holds, unit);
        total += bytes;
        if (basic->holds == FTR_HOLDS_ANYTHING)
            budget->untyped += bytes;
        else if (share)
            share->bytes += bytes;
        else
            budget->shares[budget->count++] = (struct share){run->basic, basic->holds, unit, bytes};
    }
    return budget->count && !type->cut && total == (uint64_t)type->size;
}

const struct ftr_member *ftr_member_at(const struct ftr_variable_type *type, uint64_t offset)
{
    for (size_t i = type->member_count; i--;)
        if (offset - type->members[i].offset < type->members[i].type->size)
            return &type->members[i];
    return NULL;
}

const struct ftr_variable_type *ftr_innermost_element(const struct ftr_variable_type *type)
{
    while (type->holds == FTR_HOLDS_ELEMENTS)
        type = type->element;
    return type;
}

/* Bytes that all hold the same. */
struct stretch {
    const struct ftr_variable_type *type; /* NULL for padding */
    uint64_t before, after;               /* the offset that was asked about */
};

static struct stretch stretch_at(const struct ftr_variable_type *type, uint64_t offset)
{
    const struct ftr_variable_type *element = ftr_innermost_element(type);
    if (element->holds != FTR_HOLDS_MEMBERS)
        return (struct stretch){element, offset, type->size - offset};
    offset %= element->size;
    const struct ftr_member *member = ftr_member_at(element, offset);
    struct stretch stretch = member ? stretch_at(member->type, offset - member->offset)
                                    : (struct stretch){NULL, 0, element->size - offset};
    /* A member may lie in the padding of a base class. */
    for (size_t i = 0; i < element->member_count; i++)
        if (element->members[i].offset > offset)
            stretch.after = MIN(stretch.after, element->members[i].offset - offset);
    return stretch;
}

static void count_numbers(struct comparison *comparison, uint64_t offset, struct stretch stretch,
                          uint64_t bytes)
{
    const struct ftr_variable_type *number = stretch.type;
    struct share *share = share_for(&comparison->left, number->holds, number->unit);
    uint64_t fitting = share ? MIN(share->bytes, bytes) : 0;
    if (share)
        share->bytes -= fitting;
    if (fitting < bytes && !comparison->excess) {
        comparison->first = (struct ftr_misfit){.offset = offset + fitting, .found = number};
    } else if (!comparison->first.found &&
               (stretch.before % number->unit || bytes % number->unit)) {
        comparison->first = (struct ftr_misfit){
            .offset = stretch.before % number->unit ? offset : offset + bytes - 1,
            .found = number,
            .is_split = true};
    }
    comparison->excess += bytes - fitting;
}

static void compare_block(struct comparison *comparison, uint64_t address, uint64_t length)
{
    uint64_t offset = address - comparison->start;
    for (comparison->steps++;
         length && offset < comparison->type->size && comparison->steps < MAX_STEPS;
         comparison->steps++) {
        struct stretch stretch = stretch_at(comparison->type, offset);
        uint64_t bytes = MIN(stretch.after, length);
        if (stretch.type && stretch.type->holds == FTR_HOLDS_ANYTHING)
            comparison->anything += bytes;
        else if (stretch.type && stretch.type->unit)
            count_numbers(comparison, offset, stretch, bytes);
        offset += bytes;
        length -= bytes;
    }
}

static void compare_element(struct comparison *comparison, const struct ftr_datatype *type,
                            uint64_t address)
{
    if (type->contiguous)
        compare_block(comparison, address + (uint64_t)type->true_lb, (uint64_t)type->size);
    for (size_t i = 0; i < type->layout.count; i++) {
        const struct ftr_vector *vector = &type->layout.vectors[i];
        for (uint64_t block = 0; block < vector->count && comparison->steps < MAX_STEPS; block++)
            compare_block(comparison, address + vector->offset + block * vector->stride,
                          vector->length);
    }
}

static bool conclude(const struct comparison *comparison, struct ftr_misfit *misfit)
{
    const struct budget *left = &comparison->left;
    uint64_t spare = left->untyped - MIN(left->untyped, comparison->anything);
    const struct ftr_variable_type *found = comparison->first.found;
    if (!found || (comparison->excess ?: found->unit) <= spare)
        return false;
    const struct share *unused = left->shares;
    for (const struct share *share = unused; share < left->shares + left->count; share++)
        if (share->bytes > unused->bytes)
            unused = share;
    *misfit = comparison->first;
    misfit->basic = unused->basic;
    misfit->holds = unused->holds;
    misfit->unit = unused->unit;
    return true;
}

bool ftr_misfits(const struct ftr_variable_type *type, uint64_t start,
                 const struct ftr_region *region, struct ftr_misfit *misfit)
{
    const struct ftr_datatype *datatype = region->type;
    struct comparison fresh = {.type = type, .start = start};
    if (!read_budget(datatype, &fresh.left))
        return false;
    if (ftr_region_is_dense(region) && fresh.left.count == 1 && !fresh.left.untyped) {
        uint64_t bytes = (uint64_t)region->bytes;
        fresh.left.shares->bytes = bytes -= bytes % fresh.left.shares->unit;
        compare_block(&fresh, ftr_region_bounds(region).low, bytes);
        return conclude(&fresh, misfit);
    }
    for (int64_t i = 0; i < MIN(region->bytes / datatype->size, MAX_ELEMENTS); i++) {
        struct comparison comparison = fresh;
        compare_element(&comparison, datatype,
                        region->address + (uint64_t)i * (uint64_t)datatype->extent);
        if (conclude(&comparison, misfit))
            return true;
        fresh.steps = comparison.steps;
    }
    return false;
}
