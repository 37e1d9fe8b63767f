#include "read/symbols/scopes.h"

#include "base/table.h"
#include <dwarf.h>

enum {
    NONE = -1
};

struct function {
    Dwarf_Off die;
    long inlined_in; /* or NONE */
};

struct range {
    Dwarf_Addr start, end;
    long function;
    long outer; /* the nearest earlier range that is still open at `start`, or NONE */
};

struct ftr_unit_index {
    Dwarf_Off unit;
    struct function *functions; /* parents before their children */
    struct range *ranges;       /* by start, outer ones first */
    size_t function_count, function_capacity, range_count, range_capacity;
    UT_hash_handle hh;
};

/* Returns its number, or NONE if it has no code. */
static long add_function(struct ftr_unit_index *index, Dwarf_Die *die, long inlined_in)
{
    size_t ranges_before = index->range_count;
    struct range range = {.function = (long)index->function_count};
    Dwarf_Addr base;
    for (ptrdiff_t next = 0;
         (next = dwarf_ranges(die, next, &base, &range.start, &range.end)) > 0;) {
        if (!range.start) /* the linker discarded it */
            continue;
        FTR_RESERVE(index->ranges, index->range_capacity, index->range_count + 1);
        index->ranges[index->range_count++] = range;
    }
    if (index->range_count == ranges_before)
        return NONE;
    FTR_RESERVE(index->functions, index->function_capacity, index->function_count + 1);
    index->functions[index->function_count++] = (struct function){dwarf_dieoffset(die), inlined_in};
    return range.function;
}

/* dwarf_getscopes() walks the unit for each address. It also misses functions that lie inside a
 * scope which does not hold their code: Fortran's contained procedures, OpenMP regions, lambdas. */
static void add_children(struct ftr_unit_index *index, Dwarf_Die *parent, long enclosing,
                         unsigned depth)
{
    Dwarf_Die die;
    for (int step = depth < FTR_MAX_SCOPES ? dwarf_child(parent, &die) : 1; step == 0;
         step = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        bool is_local_type = depth && (tag == DW_TAG_structure_type || tag == DW_TAG_class_type) &&
                             dwarf_tag(parent) != DW_TAG_namespace;
        if (tag == DW_TAG_subprogram)
            add_children(index, &die, add_function(index, &die, NONE), depth + 1);
        else if (tag == DW_TAG_inlined_subroutine)
            add_children(index, &die, add_function(index, &die, enclosing), depth + 1);
        else if (tag == DW_TAG_lexical_block || tag == DW_TAG_namespace || tag == DW_TAG_module ||
                 is_local_type)
            add_children(index, &die, enclosing, depth + 1);
    }
}

static int by_start(const void *left, const void *right)
{
    const struct range *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->function > b->function) - (a->function < b->function);
}

/* Goes outwards from a range that starts at or before the address. */
static long range_holding(const struct ftr_unit_index *index, long range, Dwarf_Addr address)
{
    while (range != NONE && index->ranges[range].end <= address)
        range = index->ranges[range].outer;
    return range;
}

static struct ftr_unit_index *index_of(struct ftr_unit_index **indexes, Dwarf_Die *unit)
{
    Dwarf_Off key = dwarf_dieoffset(unit);
    struct ftr_unit_index *index;
    HASH_FIND(hh, *indexes, &key, sizeof key, index);
    if (index)
        return index;
    index = ftr_alloc(1, sizeof *index);
    index->unit = key;
    add_children(index, unit, NONE, 0);
    if (index->range_count)
        qsort(index->ranges, index->range_count, sizeof *index->ranges, by_start);
    for (long i = 0; i < (long)index->range_count; i++)
        index->ranges[i].outer = range_holding(index, i - 1, index->ranges[i].start);
    HASH_ADD(hh, *indexes, unit, sizeof key, index);
    return index;
}

bool ftr_scopes_find(struct ftr_unit_index **indexes, Dwarf_Die *unit, uint64_t address,
                     struct ftr_scopes *scopes)
{
    const struct ftr_unit_index *index = index_of(indexes, unit);
    long started = 0; /* ranges that start at or before the address */
    for (long end = (long)index->range_count; started < end;) {
        long middle = started + (end - started) / 2;
        if (index->ranges[middle].start <= address)
            started = middle + 1;
        else
            end = middle;
    }
    long range = range_holding(index, started - 1, address);
    scopes->count = 0;
    for (long function = range == NONE ? NONE : index->ranges[range].function;
         function != NONE &&
         dwarf_offdie(dwarf_cu_getdwarf(unit->cu), index->functions[function].die,
                      &scopes->functions[scopes->count]);
         function = index->functions[function].inlined_in)
        scopes->count++;
    return scopes->count;
}
