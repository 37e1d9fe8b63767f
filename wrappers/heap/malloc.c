/* malloc() and its kin. Each notes the block and leaves the work to the next allocator, so blocks
 * have the sizes and the alignment that they would have without this library.
 *
 * A freed block is held back until others push it out. While it is held, nothing else can be at its
 * address, so a buffer there is surely a use after free. */
#include "heap/blocks.h"
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define CALLER __builtin_return_address(0)

enum {
    SMALL_BLOCK = 32 << 10,
    SMALL_HELD = 128, /* in each of the queues, among which threads are spread */
    QUEUES = 16,
    LARGE_BLOCK = 16 << 20, /* a larger one is not held */
    LARGE_HELD = 2,
};

static struct {
    __typeof__(malloc) *malloc;
    __typeof__(calloc) *calloc;
    __typeof__(realloc) *realloc;
    __typeof__(free) *free;
    __typeof__(memalign) *memalign;
    __typeof__(aligned_alloc) *aligned_alloc;
    __typeof__(posix_memalign) *posix_memalign;
    __typeof__(malloc_usable_size) *malloc_usable_size;
} next;

static struct queue {
    _Alignas(64) _Atomic unsigned count;
    void *_Atomic blocks[SMALL_HELD];
} small_queues[QUEUES], large_queue;

static ftr_heap_hook *_Atomic hook;
static bool ready, looking;

/* A sanitizer checks the heap itself. Notes would hide leaks from it, and holding would hide uses
 * after free. Each has this function. */
extern int __sanitizer_get_ownership(const void *) __attribute__((weak)); // NOLINT

/* Older releases of dlsym() allocate, and cope with getting nothing. The loader allocates before
 * there is a second thread. */
static bool find_next(void)
{
    if (looking)
        return false;
    looking = true;
#define FIND(name) next.name = (__typeof__(next.name))dlsym(RTLD_NEXT, #name)
    FIND(free);
    FIND(malloc);
    FIND(calloc);
    FIND(realloc);
    FIND(memalign);
    FIND(aligned_alloc);
    FIND(posix_memalign);
    FIND(malloc_usable_size);
    return ready = true;
}

#define NEXT(name, ...) (FTR_LIKELY(ready) || find_next() ? next.name(__VA_ARGS__) : 0)

static void *noted(void *start, size_t size, const void *caller)
{
    if (!__sanitizer_get_ownership)
        ftr_blocks_add((uintptr_t)start, size, caller);
    return start;
}

static void release(void *start)
{
    if (!start || !(ready || find_next()))
        return;
    ftr_blocks_remove((uintptr_t)start);
    next.free(start);
}

static struct queue *own_queue(void)
{
    static _Atomic unsigned threads;
    static __thread struct queue *own __attribute__((tls_model("initial-exec")));
    return own ?: (own = &small_queues[threads++ % QUEUES]);
}

/* Two threads may pick one place, which only lets a block go sooner. */
static void hold(void *start, const struct ftr_heap_block *block, const void *caller)
{
    bool is_small = block->size <= SMALL_BLOCK;
    struct queue *queue = is_small ? own_queue() : &large_queue;
    unsigned count = atomic_load_explicit(&queue->count, memory_order_relaxed);
    atomic_store_explicit(&queue->count, count + 1, memory_order_relaxed);
    ftr_blocks_set_freed(block, caller);
    release(atomic_exchange(&queue->blocks[count % (is_small ? SMALL_HELD : LARGE_HELD)], start));
}

/* Runs before a held block is freed again, so that the allocator still sees a double free. */
static void let_go(void *start)
{
    for (size_t i = 0; i <= QUEUES; i++) {
        struct queue *queue = i < QUEUES ? &small_queues[i] : &large_queue;
        for (size_t j = 0; j < SMALL_HELD; j++)
            if (atomic_compare_exchange_strong(&queue->blocks[j], &(void *){start}, NULL))
                release(start);
    }
}

/* True if the block is known and live. */
static bool begin_freeing(void *start, struct ftr_heap_block *block, bool by_realloc)
{
    bool marked;
    if (!ftr_blocks_get((uintptr_t)start, block, &marked))
        return false;
    if (block->freed_by)
        let_go(start);
    else if (marked)
        hook(block, by_realloc);
    return !block->freed_by;
}

FTR_EXPORT void free(void *ptr)
{
    struct ftr_heap_block block;
    if (hook && begin_freeing(ptr, &block, false) && block.size <= LARGE_BLOCK)
        hold(ptr, &block, CALLER);
    else
        release(ptr);
}

static void *resize(void *ptr, size_t size, const void *caller)
{
    struct ftr_heap_block block;
    bool is_known = begin_freeing(ptr, &block, true);

    /* A block that grows by half is moved here, so that the old one can be held. */
    if (is_known && hook && block.size <= SMALL_BLOCK && size > block.size + block.size / 2) {
        void *moved = noted(next.malloc(size), size, caller);
        if (moved) {
            size_t usable = next.malloc_usable_size(ptr);
            memcpy(moved, ptr, usable < size ? usable : size);
            hold(ptr, &block, caller);
        }
        return moved;
    }
    if (is_known)
        ftr_blocks_remove((uintptr_t)ptr);
    return noted(NEXT(realloc, ptr, size), size, caller);
}

FTR_EXPORT void *realloc(void *ptr, size_t size)
{
    return resize(ptr, size, CALLER);
}

/* Another allocator's own would free the block unseen. A size that overflows is refused anyway. */
FTR_EXPORT void *reallocarray(void *ptr, size_t nmemb, size_t size)
{
    size_t bytes;
    return resize(ptr, __builtin_mul_overflow(nmemb, size, &bytes) ? SIZE_MAX : bytes, CALLER);
}

FTR_EXPORT void *malloc(size_t size)
{
    return noted(NEXT(malloc, size), size, CALLER);
}

FTR_EXPORT void *calloc(size_t nmemb, size_t size)
{
    return noted(NEXT(calloc, nmemb, size), nmemb * size, CALLER);
}

FTR_EXPORT void *memalign(size_t alignment, size_t size)
{
    return noted(NEXT(memalign, alignment, size), size, CALLER);
}

FTR_EXPORT void *aligned_alloc(size_t alignment, size_t size)
{
    return noted(NEXT(aligned_alloc, alignment, size), size, CALLER);
}

FTR_EXPORT int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    int error = ready || find_next() ? next.posix_memalign(memptr, alignment, size) : ENOMEM;
    if (!error)
        noted(*memptr, size, CALLER);
    return error;
}

/* A program that asks this may use all of it. */
FTR_EXPORT size_t malloc_usable_size(void *ptr)
{
    size_t size = NEXT(malloc_usable_size, ptr);
    struct ftr_heap_block block;
    bool marked;
    if (ftr_blocks_get((uintptr_t)ptr, &block, &marked) && !block.freed_by && size > block.size) {
        ftr_blocks_remove(block.start);
        ftr_blocks_add(block.start, size, block.allocated_by);
    }
    return size;
}

static void attach(ftr_heap_hook *given)
{
    hook = given;
}

FTR_EXPORT const struct ftr_heap ftr_heap = {attach, ftr_blocks_find, ftr_blocks_mark};
