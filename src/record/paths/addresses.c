#include "record/paths/addresses.h"

#include "base/varint.h"
#include "record/encoding/define.h"
#include "record/journal/budget.h"
#include <stdatomic.h>
#include <sys/param.h>

/* Definitions are never dropped, and each reader keeps them, so there is a limit to them. */
enum {
    MAX_BYTES = 1 << 20,
    SHARE_OF_JOURNAL = 64,
    FIXED_BYTES = 32, /* charged for each, since it may bring a site of its own */
    MAX_ENCODED = 1024,
};

static _Atomic uint64_t spent;

/* Calls that are given a buffer, or that may end the use of one. */
static bool deals_with_buffers(const struct ftr_function *function)
{
    static const char *const roles[] = {"send", "receive",  "collective", "io",   "start",
                                        "rma",  "rma_sync", "attach",     "wait", "test"};
    for (size_t i = 0; function->roles && i < FTR_COUNT(roles); i++)
        if (ftr_has_word(function->roles, roles[i]))
            return true;
    return false;
}

/* The innermost frames, as far as they are native and were unwound. */
static size_t count_known(const struct ftr_path *path)
{
    size_t count = 0;
    while (count < path->count && path->frames[count].address && path->frames[count].cfa)
        count++;
    return count;
}

static uint64_t base_of(const struct ftr_path_frame *frame)
{
    return (uintptr_t)frame->address - FTR_CODE_OFFSET(frame->code);
}

uint64_t ftr_addresses_key(const struct ftr_function *function, const struct ftr_path *path)
{
    size_t count = count_known(path);
    if (!count || !deals_with_buffers(function))
        return 0;
    uint64_t key = 0;
    for (const struct ftr_path_frame *frame = path->frames; frame < path->frames + count; frame++) {
        const uint64_t words[] = {frame->stack, frame->cfa, frame->pointer, base_of(frame)};
        key = ftr_hash(key, words, sizeof words);
    }
    return key | 1;
}

uint32_t ftr_addresses_define(uint64_t key, const struct ftr_path *path)
{
    if (spent >= MIN(MAX_BYTES, ftr_budget.journal / SHARE_OF_JOURNAL))
        return 0;
    uint8_t bytes[MAX_ENCODED + 4 * FTR_VARINT_MAX], *at = bytes;
    uint64_t cfa = 0, base = 0;
    const struct ftr_path_frame *end = path->frames + count_known(path);
    for (const struct ftr_path_frame *frame = path->frames; frame < end && at < bytes + MAX_ENCODED;
         frame++) {
        at = ftr_varint_put(at, ftr_zigzag((int64_t)(frame->stack - cfa)));
        at = ftr_varint_put(at, frame->cfa - frame->stack);
        at = ftr_varint_put(at, frame->pointer ? frame->cfa - frame->pointer : 0);
        at = ftr_varint_put(at, ftr_zigzag((int64_t)(base_of(frame) - base)));
        cfa = frame->cfa;
        base = base_of(frame);
    }
    spent += FIXED_BYTES + (uint64_t)(at - bytes);
    return ftr_define_addresses(key, bytes, (size_t)(at - bytes));
}
