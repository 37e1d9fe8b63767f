#include "record/paths/tree.h"

#include "base/varint.h"
#include "record/encoding/define.h"
#include "record/journal/budget.h"
#include "record/runtime/lock.h"
#include "record/runtime/message.h"
#include "record/runtime/pages.h"
#include <stdatomic.h>
#include <sys/param.h>

/* Definitions are never dropped, and each reader keeps them, so there is a limit to them. */
enum {
    MAX_PATHS = 1 << 15,
    NODES_PER_PATH = 4,
    JOURNAL_PER_PATH = 1024, /* bytes of the journal's limit; a path takes some tens */
    BUCKETS = 1 << 14,
};

struct node {
    const struct node *next;
    uint64_t code;
    uint32_t parent, number;
};

const struct ftr_interpreter *ftr_interpreter;

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
static const struct node *_Atomic buckets[BUCKETS]; /* read without the lock */
static struct ftr_arena arena;
static _Atomic uint32_t node_count, path_count;

static const struct node *_Atomic *bucket_of(uint32_t parent, uint64_t code)
{
    return &buckets[ftr_mix(parent, code) % BUCKETS];
}

static uint32_t find(uint32_t parent, uint64_t code)
{
    for (const struct node *node = *bucket_of(parent, code); node; node = node->next)
        if (node->parent == parent && node->code == code)
            return node->number;
    return 0;
}

static uint32_t add(uint32_t parent, uint64_t code)
{
    uint32_t known = find(parent, code);
    struct node *node = known ? NULL : ftr_arena_take(&arena, sizeof *node);
    if (!node)
        return known;
    uint8_t bytes[2 * FTR_VARINT_MAX];
    uint8_t *end = ftr_varint_put(ftr_varint_put(bytes, parent), code);
    ftr_define(FTR_DEFINE_PATH, bytes, (size_t)(end - bytes));
    *node = (struct node){*bucket_of(parent, code), code, parent, ++node_count};
    *bucket_of(parent, code) = node;
    return node->number;
}

/* Goes from the root to the innermost frame, with find() or add(). 0 if a node is missing. */
static uint32_t descend(const struct ftr_path_frame *frames, size_t count, bool cut,
                        uint32_t (*child)(uint32_t parent, uint64_t code))
{
    uint32_t node = 0;
    if (cut && !(node = child(0, FTR_CODE_CUT)))
        return 0;
    while (count && (node = child(node, frames[--count].code)))
        continue;
    return node;
}

static uint32_t define(const struct ftr_path_frame *frames, size_t count, bool cut)
{
    ftr_lock(&lock);
    uint32_t before = node_count, node = descend(frames, count, cut, add);
    path_count += node_count != before;
    ftr_unlock(&lock);
    return node;
}

static bool has_room(void)
{
    static atomic_bool told;
    uint64_t limit = MIN(MAX_PATHS, ftr_budget.journal / JOURNAL_PER_PATH);
    if (path_count < limit && node_count < limit * NODES_PER_PATH)
        return true;
    if (!told && !atomic_exchange(&told, true))
        ftr_print_message("after %u call paths, new ones show only the immediate caller",
                          (unsigned)path_count);
    return false;
}

uint32_t ftr_path_define(const struct ftr_path *path, bool *is_whole)
{
    *is_whole = true;
    uint32_t node = descend(path->frames, path->count, path->cut, find);
    if (node)
        return node;
    if (has_room())
        return define(path->frames, path->count, path->cut);
    *is_whole = false;
    const struct ftr_path_frame callers[] = {{.code = path->at}, {.code = path->outer}};
    size_t count = path->outer ? 2 : 1;
    node = descend(callers, count, true, find);
    return node ? node : define(callers, count, true);
}
