#include "analyse/types/datatype.h"

#include "analyse/roles/shape.h"
#include "base/hash.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RUNS = 256
};

/* On the 64-bit Linux systems that fitrace runs on, signs aside. */
static const char *const families[] = {
    "MPI_CHAR MPI_SIGNED_CHAR MPI_UNSIGNED_CHAR MPI_INT8_T MPI_UINT8_T MPI_CHARACTER MPI_INTEGER1",
    "MPI_SHORT MPI_UNSIGNED_SHORT MPI_INT16_T MPI_UINT16_T MPI_INTEGER2",
    "MPI_INT MPI_UNSIGNED MPI_INT32_T MPI_UINT32_T MPI_INTEGER MPI_INTEGER4",
    ("MPI_LONG MPI_UNSIGNED_LONG MPI_LONG_LONG MPI_UNSIGNED_LONG_LONG MPI_INT64_T MPI_UINT64_T "
     "MPI_AINT MPI_OFFSET MPI_COUNT MPI_INTEGER8"),
    "MPI_FLOAT MPI_REAL MPI_REAL4",
    "MPI_DOUBLE MPI_DOUBLE_PRECISION MPI_REAL8",
    "MPI_C_FLOAT_COMPLEX MPI_CXX_FLOAT_COMPLEX MPI_COMPLEX MPI_COMPLEX8",
    "MPI_C_DOUBLE_COMPLEX MPI_CXX_DOUBLE_COMPLEX MPI_DOUBLE_COMPLEX MPI_COMPLEX16",
    "MPI_C_LONG_DOUBLE_COMPLEX MPI_CXX_LONG_DOUBLE_COMPLEX",
    "MPI_C_BOOL MPI_CXX_BOOL MPI_LOGICAL1",
    "MPI_LOGICAL MPI_LOGICAL4",
};

static int family_of(const char *basic)
{
    for (size_t index = 0; index < FTR_COUNT(families); index++)
        if (ftr_has_word(families[index], basic))
            return (int)index + 1;
    return 0;
}

static size_t bytes_with(size_t runs)
{
    return sizeof(struct ftr_datatype) + runs * sizeof(struct ftr_type_run);
}

/* Takes the type, whose layout's pointer must not be set yet. */
static struct ftr_datatype *intern(struct ftr_intmap *known, struct ftr_datatype *type,
                                   size_t bytes)
{
    uint64_t key = ftr_hash(0, type, bytes);
    struct ftr_datatype *same = ftr_intmap_get(known, key);
    if (same) {
        free(type);
        return same;
    }
    for (size_t index = 0; index < type->run_count; index++)
        type->runs[index].family = family_of(type->runs[index].basic);
    ftr_intmap_put(known, key, type);
    return type;
}

static void read_signature(struct ftr_datatype *type, struct ftr_value signature)
{
    FTR_EACH (run, signature) {
        struct ftr_value basic = ftr_value_get(run, "type");
        const char *name =
            basic.tag == FTR_VALUE_WORD ? ftr_constant_name(basic.type, basic.word) : NULL;
        int64_t count = ftr_key_int(run, "count", 0);
        if (!name || count <= 0 || type->run_count == MAX_RUNS) {
            type->cut = true;
            return;
        }
        struct ftr_type_run *slot = &type->runs[type->run_count++];
        (void)snprintf(slot->basic, sizeof(slot->basic), "%s", name);
        slot->count = count;
    }
}

const struct ftr_datatype *ftr_datatype_learn(struct ftr_intmap *known, struct ftr_value facts)
{
    if (ftr_key_int(facts, "size", -1) < 0)
        return NULL;
    struct ftr_value signature = ftr_value_get(facts, "signature");
    size_t room = 0;
    FTR_EACH (run, signature)
        room += room < MAX_RUNS;

    size_t bytes = bytes_with(room);
    struct ftr_datatype *type = ftr_alloc(1, bytes);
    type->size = ftr_key_int(facts, "size", 0);
    type->extent = ftr_key_int(facts, "extent", 0);
    type->true_lb = ftr_key_int(facts, "true_lb", 0);
    type->true_extent = ftr_key_int(facts, "true_extent", 0);
    type->contiguous = ftr_key_int(facts, "contiguous", 0);
    type->predefined = ftr_key_int(facts, "name", 0) < 0;
    type->cut = ftr_key_int(facts, "signature_cut", 0);
    type->repeat = ftr_key_int(facts, "repeat", 1);
    read_signature(type, signature);
    return intern(known, type, bytes);
}

const struct ftr_datatype *ftr_datatype_with_layout(struct ftr_intmap *known,
                                                    const struct ftr_datatype *type,
                                                    const struct ftr_layout *layout)
{
    size_t head = bytes_with(type->run_count), tail = layout->count * sizeof(*layout->vectors);
    struct ftr_datatype *copy = ftr_alloc(1, head + tail);
    memcpy(copy, type, head);
    memcpy((char *)copy + head, layout->vectors, tail);
    copy->layout = (struct ftr_layout){0};
    copy = intern(known, copy, head + tail);
    copy->layout =
        (struct ftr_layout){(struct ftr_vector *)((char *)copy + head), layout->count, 0};
    return copy;
}

/* A place in `count` elements of a datatype. */
struct cursor {
    const struct ftr_datatype *type;
    size_t run;
    int64_t left;   /* in the run */
    int64_t rounds; /* of all runs, this one included */
};

static int64_t times(int64_t left, int64_t right)
{
    int64_t product;
    return __builtin_mul_overflow(left, right, &product) ? INT64_MAX : product;
}

static struct cursor cursor_over(const struct ftr_datatype *type, int64_t count)
{
    if (!type || !type->run_count || count <= 0 || type->repeat <= 0)
        return (struct cursor){0};
    int64_t rounds = type->cut ? 1 : times(count, type->repeat);
    if (type->run_count == 1)
        return (struct cursor){type, 0, times(type->runs[0].count, rounds), 1};
    return (struct cursor){type, 0, type->runs[0].count, rounds};
}

static void advance(struct cursor *cursor, int64_t by)
{
    cursor->left -= by;
    if (cursor->left)
        return;
    cursor->run = (cursor->run + 1) % cursor->type->run_count;
    cursor->rounds -= cursor->run == 0;
    cursor->left = cursor->type->runs[cursor->run].count;
}

static bool is_untyped(const char *basic)
{
    return strcmp(basic, "MPI_BYTE") == 0 || strcmp(basic, "MPI_PACKED") == 0;
}

bool ftr_signatures_clash(const struct ftr_datatype *left, int64_t left_count,
                          const struct ftr_datatype *right, int64_t right_count,
                          struct ftr_type_clash *clash)
{
    if (left == right)
        return false;
    struct cursor one = cursor_over(left, left_count), two = cursor_over(right, right_count);
    if (!one.type || !two.type)
        return false;

    /* Two periodic sequences that agree for the sum of their periods agree for ever. */
    size_t steps = 2 * (left->run_count + right->run_count);
    bool found = false;
    for (uint64_t element = 0; steps-- && one.rounds && two.rounds;) {
        const struct ftr_type_run *mine = &left->runs[one.run], *theirs = &right->runs[two.run];
        if (strcmp(mine->basic, theirs->basic) != 0) {
            if (is_untyped(mine->basic) || is_untyped(theirs->basic))
                break;
            bool harmless = mine->family && mine->family == theirs->family;
            if (!found || !harmless)
                *clash =
                    (struct ftr_type_clash){(int64_t)element, mine->basic, theirs->basic, harmless};
            found = true;
            if (!harmless)
                break;
        }
        int64_t common = one.left < two.left ? one.left : two.left;
        advance(&one, common);
        advance(&two, common);
        element += (uint64_t)common;
    }
    return found;
}
