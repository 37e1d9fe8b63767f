#include "read/file/window.h"

#include <stdlib.h>

enum {
    WINDOW_SIZE = 32 << 10
};

/* Takes the chunk's head as it is now, or finds that the slot has been reused. */
static void reread_head(struct ftr_window *window, bool growing)
{
    struct ftr_chunk head;
    ftr_source_read_head(window->source, window->slot, &head);
    if (head.stream != window->stream || head.sequence != window->head.sequence) {
        window->damaged = window->recycled = true;
        window->at = window->end;
    } else if (growing && head.used >= window->head.used) {
        window->head = head;
    }
}

bool ftr_window_fill(struct ftr_window *window, bool growing)
{
    if (growing && window->head.sequence && !window->damaged && !window->head.next)
        reread_head(window, true);
    if (!ftr_window_has_unread(window))
        return false;
    size_t kept = (size_t)(window->end - window->at);
    size_t wanted = window->head.used - window->end_offset;
    if (wanted > WINDOW_SIZE - kept)
        wanted = WINDOW_SIZE - kept;
    if (kept)
        memmove(window->buffer, window->at, kept);
    FTR_RESERVE(window->buffer, window->capacity, kept + wanted + FTR_WINDOW_SLACK);
    size_t got =
        ftr_source_read(window->source, window->buffer + kept, wanted,
                        ftr_source_offset(window->source, window->slot) + window->end_offset);
    window->at = window->buffer;
    window->end = window->buffer + kept + got;
    window->end_offset += (uint32_t)got;
    window->fills++;
    window->damaged = got < wanted;
    if (window->source->was_open)
        reread_head(window, false);
    return got && !window->recycled;
}

/* A chunk that the file's end cuts off cannot be checked; it is read as far as it goes. */
static bool checksum_fails(const struct ftr_window *window)
{
    if (!window->head.checksum)
        return false;
    struct ftr_chunk *chunk = ftr_resize(NULL, window->head.used, 1);
    bool fails =
        ftr_source_read(window->source, chunk, window->head.used,
                        ftr_source_offset(window->source, window->slot)) == window->head.used;
    *chunk = window->head;
    fails = fails && ftr_chunk_checksum(chunk) != window->head.checksum;
    free(chunk);
    return fails;
}

bool ftr_window_enter(struct ftr_window *window, uint32_t slot)
{
    struct ftr_chunk head;
    if (!ftr_source_read_head(window->source, slot, &head) || head.stream != window->stream ||
        head.sequence <= window->head.sequence)
        return false;
    window->slot = slot;
    window->head = head;
    window->at = window->end = window->buffer;
    window->end_offset = sizeof head;
    window->recycled = false;
    window->damaged = false;
    if (checksum_fails(window)) {
        reread_head(window, true); /* it may have been read just as it was sealed, or reused */
        window->damaged |= checksum_fails(window);
    }
    return true;
}

bool ftr_window_advance(struct ftr_window *window)
{
    struct ftr_chunk head;
    uint32_t linked = window->head.next;
    if (linked && ftr_source_read_head(window->source, linked - 1, &head) &&
        head.sequence == window->head.sequence + 1 && ftr_window_enter(window, linked - 1))
        return true;
    if (window->head.sequence && !linked && !window->damaged)
        return false;
    uint32_t count;
    uint32_t best = 0;
    uint64_t lowest = UINT64_MAX;
    struct ftr_chunk *heads = ftr_source_read_heads(window->source, &count);
    for (uint32_t slot = 0; slot < count; slot++) {
        uint64_t sequence = heads[slot].sequence;
        if (heads[slot].stream == window->stream && sequence > window->head.sequence &&
            sequence < lowest) {
            lowest = sequence;
            best = slot;
        }
    }
    free(heads);
    return lowest != UINT64_MAX && ftr_window_enter(window, best);
}
