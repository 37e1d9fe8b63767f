#include "fabric/pending.h"

#include <errno.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    POSTS_PER_BLOCK = 256,
    MAX_BLOCKS = 512,
};

struct ftr_post_block {
    struct ftr_post_block *next;
    struct ftr_post posts[POSTS_PER_BLOCK];
};

struct ftr_pending ftr_scattered_receives = {.shared = true};

struct ftr_pending *ftr_pending_new(bool shared)
{
    struct ftr_pending *pending = calloc(1, sizeof *pending);
    if (pending)
        pending->shared = shared;
    return pending;
}

void ftr_pending_free(struct ftr_pending *pending)
{
    while (pending && pending->blocks) {
        struct ftr_post_block *block = pending->blocks;
        pending->blocks = block->next;
        free(block);
    }
    free(pending);
}

FTR_INLINE void enter(struct ftr_pending *pending)
{
    while (pending->shared && atomic_exchange_explicit(&pending->busy, true, memory_order_acquire))
        sched_yield();
}

FTR_INLINE void leave(struct ftr_pending *pending)
{
    atomic_store_explicit(&pending->busy, false, memory_order_release);
}

FTR_INLINE struct ftr_post_queue *queue_of(struct ftr_pending *pending, const void *context)
{
    return &pending->queues[((uintptr_t)context * 0x9e3779b97f4a7c15 >> 32) % FTR_POST_BUCKETS];
}

FTR_INLINE void discard(struct ftr_pending *pending, struct ftr_post_queue *queue,
                        struct ftr_post *before, struct ftr_post *post)
{
    *(before ? &before->next : &queue->first) = post->next;
    if (queue->last == post)
        queue->last = before;
    post->next = pending->spare;
    pending->spare = post;
}

__attribute__((noinline)) static bool add_block(struct ftr_pending *pending)
{
    int saved_errno = errno;
    struct ftr_post_block *block = pending->block_count < MAX_BLOCKS ? malloc(sizeof *block) : NULL;
    errno = saved_errno;
    if (!block) {
        pending->incomplete = true;
        return false;
    }
    block->next = pending->blocks;
    pending->blocks = block;
    pending->block_count++;
    for (unsigned i = POSTS_PER_BLOCK; i--;) {
        block->posts[i].next = pending->spare;
        pending->spare = &block->posts[i];
    }
    return true;
}

FTR_INLINE void append(struct ftr_pending *pending, struct ftr_post post)
{
    enter(pending);
    if (FTR_LIKELY(pending->spare) || add_block(pending)) {
        struct ftr_post *added = pending->spare;
        pending->spare = added->next;
        *added = post;
        added->next = NULL;
        struct ftr_post_queue *queue = queue_of(pending, post.context);
        *(queue->last ? &queue->last->next : &queue->first) = added;
        queue->last = added;
    }
    leave(pending);
}

void ftr_pending_add(struct ftr_pending *pending, struct ftr_call call, const struct ftr_post *post)
{
    const struct ftr_frame *enclosing = call.frame - 1;
    append(pending, (struct ftr_post){.context = post->context,
                                      .id = call.id,
                                      .ticks = call.frame->entered,
                                      .peer = post->peer,
                                      .in = enclosing->shown_id,
                                      .site = call.frame->site->number,
                                      .in_site = enclosing->site ? enclosing->site->number : 0,
                                      .owner = post->owner,
                                      .receives = post->receives,
                                      .many = post->many});
}

void ftr_pending_withdraw(struct ftr_pending *pending, const void *context, uint64_t id)
{
    enter(pending);
    struct ftr_post_queue *queue = queue_of(pending, context);
    struct ftr_post *before = NULL;
    struct ftr_post *post = queue->first;
    for (; post && post->id != id; post = post->next)
        before = post;
    if (post)
        discard(pending, queue, before, post);
    leave(pending);
}

void ftr_pending_move(struct ftr_pending *pending, uint32_t owner, struct ftr_pending *to)
{
    if (!pending)
        return;
    enter(pending);
    for (unsigned i = 0; i < FTR_POST_BUCKETS; i++) {
        struct ftr_post *before = NULL;
        for (struct ftr_post *post = pending->queues[i].first, *next; post; post = next) {
            next = post->next;
            if (post->owner == owner && to)
                append(to, *post);
            if (post->owner == owner)
                discard(pending, &pending->queues[i], before, post);
            else
                before = post;
        }
    }
    leave(pending);
}

FTR_INLINE bool matches(const struct ftr_post *post, const void *context, unsigned directions)
{
    return post->context == context && directions & (post->receives ? FTR_RECEIVES : FTR_TRANSMITS);
}

bool ftr_pending_take(struct ftr_pending *pending, const void *context, unsigned directions,
                      bool used_up, struct ftr_post *found)
{
    enter(pending);
    struct ftr_post_queue *queue = queue_of(pending, context);
    struct ftr_post *before = NULL;
    struct ftr_post *post = queue->first;
    for (; post && !matches(post, context, directions); post = post->next)
        before = post;
    if (post) {
        /* With two matches, taking the older is a guess. If it is wrong, so is the later match of
         * the other one, so both are marked. */
        struct ftr_post *other = post->next;
        while (other && !matches(other, context, directions))
            other = other->next;
        if (other)
            post->unsure = other->unsure = true;
        *found = *post;
        found->unsure |= pending->incomplete;
        if (!post->many || used_up)
            discard(pending, queue, before, post);
    }
    leave(pending);
    return post;
}
