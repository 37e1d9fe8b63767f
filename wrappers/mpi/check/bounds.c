#include "mpi/check/bounds.h"

#include "mpi/check/state.h"
#include "record/encoding/define.h"
#include <stdlib.h>

enum {
    MAX_SEARCHES = 64 /* for the blocks of one scattered buffer */
};

extern const struct ftr_heap ftr_heap __attribute__((weak, visibility("default")));
static const struct ftr_heap *_Atomic heap;

static bool sees_malloc(void)
{
    struct ftr_heap_block block;
    void *volatile probe = malloc(1);
    bool found = ftr_heap.find((uintptr_t)probe, &block);
    free(probe);
    return found;
}

void ftr_bounds_start(ftr_heap_hook *on_free)
{
    if (!&ftr_heap) {
        ftr_check_note(FTR_UNCHECKED_HEAP,
                       "libfitrace-heap.so is not preloaded; `fitrace run --check` does that");
    } else if (!sees_malloc()) {
        ftr_check_note(FTR_UNCHECKED_HEAP,
                       "a sanitizer, or an allocator that is linked into the program, has malloc");
    } else {
        ftr_heap.attach(on_free);
        heap = &ftr_heap;
    }
}

static bool is_wrong(const struct ftr_heap_block *block, uintptr_t end)
{
    return block->freed_by || end > block->start + block->size;
}

bool ftr_bounds_are_overrun(struct ftr_thread *thread, const struct ftr_check_buffer *buffer)
{
    if (!heap || buffer->count <= 0)
        return false;
    const struct ftr_mpi_datatype *type =
        (const void *)ftr_mpi_find(thread, &ftr_mpi_kind_datatype, (uintptr_t)buffer->type);
    uintptr_t start = (uintptr_t)buffer->address + (uintptr_t)type->true_lb;
    struct ftr_heap_block block;
    return type->size > 0 && type->size == type->extent && type->size == type->true_extent &&
           heap->find(start, &block) &&
           is_wrong(&block, start + (uintptr_t)buffer->count * (uintptr_t)type->size);
}

struct ftr_event ftr_bounds_event_begin(struct ftr_thread *thread, const char *fault,
                                        const struct ftr_heap_block *block, uint32_t site,
                                        const char *side)
{
    struct ftr_event event = ftr_event_begin(thread, "bounds");
    ftr_put_key_name(thread, "fault", fault);
    ftr_put_key_word(thread, "at", FTR_TYPE(SITE), site);
    ftr_put_key_name(thread, "buffer", side);
    ftr_put_key_int(thread, "allocation", (int64_t)block->size);
    ftr_put_key(thread, "allocated_at");
    FTR_PUT_WORDS(thread, FTR_TYPE(CODE), 1, i, ftr_define_code(block->allocated_by, false));
    return event;
}

/* `fitting` is how many bytes of the data come before the first that is outside. */
static void report(const struct ftr_heap_block *block, uintptr_t end, uint64_t fitting,
                   const char *side)
{
    struct ftr_thread *thread = ftr_self;
    uint64_t freed_at = block->freed_by ? ftr_define_code(block->freed_by, false) : 0;
    struct ftr_event event = ftr_bounds_event_begin(
        thread, block->freed_by ? "after-free" : "overrun", block, thread->top->site->number, side);
    ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), thread->top->id);
    if (block->freed_by) {
        ftr_put_key(thread, "freed_at");
        FTR_PUT_WORDS(thread, FTR_TYPE(CODE), 1, i, freed_at);
    } else {
        ftr_put_key_int(thread, "beyond", (int64_t)(end - block->start - block->size));
        ftr_put_key_int(thread, "fitting", (int64_t)fitting);
    }
    ftr_event_end(thread, event);
}

/* Where displacements are given, a run that starts outside the last one's block may rightly lie in
 * another. Otherwise, all runs belong to the block of the first. */
bool ftr_bounds_check(const struct ftr_layout *layout, uintptr_t base, const char *side)
{
    struct ftr_heap_block block = {0}, other;
    if (!heap || !layout->count)
        return false;
    bool has_block = heap->find(layout->is_scattered ? base : layout->runs[0].start, &block);
    uint64_t position = 0;
    for (size_t i = 0, searches = 0; i < layout->count; i++) {
        struct ftr_byte_run run = layout->runs[i];
        bool is_known = has_block;
        if (layout->is_scattered && !(has_block && run.start - block.start < block.size)) {
            if (searches++ == MAX_SEARCHES)
                return false;
            /* No other block can start at such an address. */
            is_known = has_block && run.start == block.start + block.size && run.start % 16;
            if (heap->find(run.start, &other)) {
                block = other;
                is_known = has_block = true;
            }
        }
        if (is_known && is_wrong(&block, run.end)) {
            uintptr_t limit = block.start + block.size;
            uintptr_t last = layout->is_scattered ? run.end : layout->runs[layout->count - 1].end;
            report(&block, last > run.end ? last : run.end,
                   position + (limit > run.start ? limit - run.start : 0), side);
            return true;
        }
        position += run.end - run.start;
    }
    return false;
}

void ftr_bounds_mark(const struct ftr_layout *layout)
{
    size_t count = layout->is_scattered ? layout->count : 1;
    for (size_t i = 0; heap && i < count && i < MAX_SEARCHES; i++)
        heap->mark(layout->runs[i].start);
}

bool ftr_bounds_are_gone(const struct ftr_layout *layout)
{
    struct ftr_heap_block block;
    return heap && layout->count && heap->find(layout->runs[0].start, &block) && block.freed_by;
}
