#include "record/journal/slots.h"

#include "base/io.h"
#include "record/journal/budget.h"
#include "record/journal/checkpoints.h"
#include "record/journal/journal.h"
#include "record/journal/shared_copy.h"
#include "record/journal/storage.h"
#include "record/runtime/clock.h"
#include "record/runtime/lock.h"
#include "record/runtime/message.h"
#include "record/runtime/settings.h"
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    LEAST_CHUNKS = 5,   /* however short the space is */
    PIECE_GROWTH = 8,   /* of a first chunk's reserve */
    THREADS_PARTS = 16, /* one such part of the limit is kept for the first pieces of threads */
};

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
static uint32_t page_size, slots, max_slots, since_checkpoint;
static _Atomic uint64_t bytes, file_size;
static uint64_t max_bytes = UINT64_MAX;
static enum ftr_limit max_bytes_cause;
static bool cut_off, wrapped, warned_no_room;

/* A queue of the full chunks, oldest first. Positions in it count from 0 and never wrap. */
static struct {
    uint32_t *slots;
    uint32_t capacity, count;
    uint64_t first;
    /* The queue's end at the last checkpoint but one, and at the last. */
    uint64_t before_checkpoint[2];
} full;

bool ftr_slots_start(const struct ftr_header *header, uint32_t limit)
{
    bytes = page_size = header->header_size;
    ftr_chunk_size = header->chunk_size;
    max_slots = full.capacity = limit;
    if (ftr_budget.journal < ftr_settings.max_size) {
        max_bytes = ftr_budget.journal;
        max_bytes_cause = FTR_LIMIT_BUDGET;
    }
    full.slots = ftr_pages(limit * sizeof *full.slots);
    return full.slots;
}

uint64_t ftr_slots_bytes(void)
{
    return bytes;
}

uint64_t ftr_slots_file_size(void)
{
    return file_size;
}

static uint32_t chunks_within_limit(void)
{
    return (uint32_t)MIN(max_slots, max_bytes / ftr_chunk_size);
}

uint32_t ftr_slots_checkpoint_limit(void)
{
    return chunks_within_limit() / 4 + 1;
}

static enum ftr_limit present_limit(void)
{
    return slots < max_slots ? max_bytes_cause : FTR_LIMIT_SETTING;
}

static uint64_t offset_of(uint32_t slot)
{
    return page_size + (uint64_t)slot * ftr_chunk_size;
}

static bool holds_definitions(const struct ftr_thread *thread)
{
    return thread->sequence && thread->stream == FTR_DEFINITION_STREAM;
}

static void lower_limit(uint64_t limit, enum ftr_limit cause)
{
    if (limit >= max_bytes)
        return;
    max_bytes = limit;
    max_bytes_cause = cause;
    since_checkpoint = max_slots; /* old chunks may go at once */
}

static void stop_growing(uint64_t limit, enum ftr_limit cause, const char *why)
{
    if (limit < max_bytes && !warned_no_room)
        ftr_print_message("the journal cannot grow (%s); %s", why,
                          full.count ? "its oldest calls make way for new ones"
                                     : "calls are being lost");
    warned_no_room |= limit < max_bytes;
    lower_limit(limit, cause);
}

static uint64_t least_bytes(void)
{
    return MAX(FTR_LEAST_JOURNAL, LEAST_CHUNKS * ftr_chunk_size);
}

/* Lowers the limit because free space is short. A journal that has reached its minimum size keeps
 * it, but a smaller one does not take the last free space to get there. */
static void limit_for_free_space(uint64_t limit)
{
    uint64_t least = MAX(MIN(bytes, least_bytes()), LEAST_CHUNKS * ftr_chunk_size);
    stop_growing(MAX(limit, least), FTR_LIMIT_FREE_SPACE, "the disk is nearly full");
}

static enum ftr_limit limit_behind(int error)
{
    return error == ENOSPC   ? FTR_LIMIT_DISK_FULL
           : error == EDQUOT ? FTR_LIMIT_QUOTA
           : error == EFBIG  ? FTR_LIMIT_FILE_SIZE
                             : FTR_LIMIT_OTHER;
}

static bool reserve(int descriptor, uint64_t offset, uint32_t size)
{
    if (!ftr_settings.has_max_size && bytes + size <= max_bytes &&
        ftr_storage_free(descriptor) / ftr_budget.node_processes < FTR_JOURNAL_STOPS * bytes)
        limit_for_free_space(bytes);
    if (bytes + size > max_bytes - (size > page_size ? max_bytes / THREADS_PARTS : 0))
        return false;
    int error = ftr_storage_reserve(descriptor, offset, size);
    if (error) {
        stop_growing(bytes, limit_behind(error), strerror(error));
        return false;
    }
    bytes += size;
    if (!cut_off)
        file_size = MAX(file_size, offset + size);
    return true;
}

static void note_wrap(void)
{
    /* The first chunks hold the program's set-up, and stay. */
    uint32_t set_up = wrapped ? 0 : MIN(chunks_within_limit() / 8 + 1, full.count / 2);
    full.first += set_up;
    full.count -= set_up;
    wrapped = true;
    __atomic_store_n(&ftr_journal_header()->wrapped, present_limit(), __ATOMIC_RELAXED);
}

static uint32_t take_oldest(void)
{
    uint32_t slot = full.slots[full.first++ % full.capacity];
    full.count--;
    ftr_shared_copy_note_reuse(slot);
    return slot;
}

/* Returns a slot plus 1, or 0, and sets how much of it is reserved. */
static uint32_t take_slot(int descriptor, struct ftr_thread *thread)
{
    /* Most later threads make few calls, so they start with one page. The definitions and the first
     * thread get a whole chunk, because they must not depend on finding room again soon. */
    uint32_t size = thread->cursor || slots < 2 ? ftr_chunk_size : page_size;
    if (slots < max_slots && reserve(descriptor, offset_of(slots), size)) {
        if (thread->sequence)
            ftr_storage_warm(descriptor, offset_of(slots), size);
        thread->reserved = size;
        __atomic_store_n(&ftr_journal_header()->slots, ++slots, __ATOMIC_RELAXED);
        return slots;
    }
    if (!full.count)
        return 0;
    note_wrap();
    thread->reserved = ftr_chunk_size;
    return take_oldest() + 1;
}

/* Frees only chunks from before the last checkpoint but one: the last may not have been written
 * yet, and never will be if the process hangs. */
static void free_old_chunks(int descriptor)
{
    while (bytes > max_bytes && full.count > 1 && full.first < full.before_checkpoint[0]) {
        note_wrap();
        if (full.first >= full.before_checkpoint[0])
            return;
        ftr_storage_release(descriptor, offset_of(take_oldest()), ftr_chunk_size);
        bytes -= ftr_chunk_size;
    }
}

void ftr_slots_limit(uint64_t limit, enum ftr_limit cause)
{
    ftr_lock(&lock);
    int descriptor = cut_off ? -1 : ftr_journal_descriptor();
    if (descriptor >= 0) {
        if (cause == FTR_LIMIT_FREE_SPACE)
            limit_for_free_space(limit);
        else
            lower_limit(MAX(limit, least_bytes()), cause);
        free_old_chunks(descriptor);
    }
    ftr_unlock(&lock);
}

static bool map_at(struct ftr_thread *thread, int flags, int descriptor, uint64_t offset)
{
    return mmap(thread->chunk, ftr_chunk_size, PROT_READ | PROT_WRITE, flags | MAP_FIXED,
                descriptor, (off_t)offset) != MAP_FAILED;
}

/* The thread may still be running. Whichever slot it then sees, its stores go to private memory. */
__attribute__((no_sanitize("thread"))) void ftr_slots_detach(struct ftr_thread *thread)
{
    if (thread->slot)
        map_at(thread, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    thread->slot = 0;
}

void ftr_slots_detach_all(void)
{
    ftr_lock(&lock);
    cut_off = true;
    file_size = 0;
    for (struct ftr_thread *thread = ftr_threads(); thread; thread = thread->next)
        ftr_slots_detach(thread);
    ftr_unlock(&lock);
}

/* The head may have been wiped, by a truncation or by ftr_slots_detach(). */
static void seal(struct ftr_chunk *chunk)
{
    if (chunk->used >= sizeof *chunk && chunk->used <= ftr_chunk_size)
        __atomic_store_n(&chunk->checksum, ftr_chunk_checksum(chunk), __ATOMIC_RELEASE);
}

static void begin_chunk(struct ftr_thread *thread)
{
    struct ftr_header *header = ftr_journal_header();
    struct ftr_chunk *chunk = thread->chunk;
    bool new_stream = !thread->sequence;
    if (new_stream)
        thread->stream = header->streams;
    __atomic_store_n(&chunk->sequence, 0, __ATOMIC_SEQ_CST);
    *chunk = (struct ftr_chunk){.magic = FTR_CHUNK_MAGIC,
                                .stream = thread->stream,
                                .used = sizeof *chunk,
                                .ticks = thread->last_ticks,
                                .calls_before = thread->calls};
    __atomic_store_n(&chunk->sequence, ++thread->sequence, __ATOMIC_RELEASE);
    if (thread->stream < FTR_INDEXED_STREAMS)
        __atomic_store_n(&ftr_journal_index()->newest[thread->stream], thread->slot,
                         __ATOMIC_RELEASE);
    if (new_stream)
        __atomic_store_n(&header->streams, thread->stream + 1, __ATOMIC_RELEASE);
}

/* However costly they are, a journal that may wrap needs these to be read on after its gap. */
static void plan_checkpoint(struct ftr_thread *thread)
{
    if (thread->restating) {
        thread->restated_chunks++;
    } else if ((slots >= max_slots / 2 || bytes >= max_bytes / 2) && thread->number >= 0 &&
               ++since_checkpoint > chunks_within_limit() / 8) {
        since_checkpoint = 0;
        full.before_checkpoint[0] = full.before_checkpoint[1];
        full.before_checkpoint[1] = full.first + full.count;
        thread->checkpoint_due = true;
    }
}

static void move_to_new_slot(struct ftr_thread *thread)
{
    int descriptor = ftr_journal_descriptor();
    int error = descriptor < 0 ? errno : 0;
    if (thread->slot && thread->reserved == ftr_chunk_size && !holds_definitions(thread) && !error)
        full.slots[(full.first + full.count++) % full.capacity] = thread->slot - 1;
    uint32_t slot = error ? 0 : take_slot(descriptor, thread);
    if (thread->slot)
        __atomic_store_n(&thread->chunk->next, slot, __ATOMIC_RELEASE);
    if (slot && map_at(thread, MAP_SHARED, descriptor, offset_of(slot - 1))) {
        thread->slot = slot;
        /* Reading ahead would bring in large pages, which the first write allocates whole. */
        if (thread->reserved < ftr_chunk_size)
            madvise(thread->chunk, ftr_chunk_size, MADV_RANDOM);
        begin_chunk(thread);
        plan_checkpoint(thread);
        free_old_chunks(descriptor);
        return;
    }
    error = slot ? errno : error;
    thread->slot |= slot; /* a failed mmap may have left a hole, which detaching fills */
    ftr_slots_detach(thread);
    /* The live thread says that the journal was deleted. */
    if (error != ENOENT && !warned_no_room)
        ftr_print_message("calls are being lost: %s%s",
                          error ? strerror(error) : ftr_limit_words(present_limit())->cause,
                          error ? "" : ", and has no chunk left for another thread or call site");
    warned_no_room = true;
}

static void count_unrecorded(struct ftr_thread *thread)
{
    if (!thread->slot) {
        ftr_journal_header()->unrecorded += thread->calls - thread->calls_before;
        thread->calls = thread->calls_before;
    }
    thread->calls_before = thread->calls;
}

/* The limit stops short of the room at each step towards the next checkpoint. */
static void set_limit(struct ftr_thread *thread)
{
    thread->limit = ftr_slots_room_end(thread);
    uint32_t step = ftr_checkpoints_step_size();
    if (thread->slot && !holds_definitions(thread) && thread->limit - thread->cursor > step)
        thread->limit = thread->cursor + step;
}

void ftr_slots_advance(struct ftr_thread *thread)
{
    thread->last_ticks = ftr_ticks();
    if (ftr_tracing != FTR_TRACING_OFF) { /* in a forked child the lock may be held for ever */
        if (thread->slot)
            seal(thread->chunk);
        ftr_lock(&lock);
        if (ftr_tracing != FTR_TRACING_OFF && (!cut_off || holds_definitions(thread))) {
            count_unrecorded(thread);
            move_to_new_slot(thread);
        }
        ftr_unlock(&lock);
    }
    if (ftr_tracing == FTR_TRACING_OFF)
        ftr_slots_detach(thread);
    thread->cursor = (uint8_t *)(thread->chunk + 1);
    if (!thread->slot)
        thread->reserved = ftr_chunk_size;
    set_limit(thread);
}

bool ftr_slots_extend(struct ftr_thread *thread)
{
    if (!thread->slot || ftr_tracing == FTR_TRACING_OFF)
        return false;
    ftr_checkpoints_count_step(thread);
    if (thread->cursor < ftr_slots_room_end(thread)) {
        set_limit(thread);
        return true;
    }
    if (thread->reserved == ftr_chunk_size)
        return false;
    uint32_t more = MIN(thread->reserved * PIECE_GROWTH, ftr_chunk_size) - thread->reserved;
    ftr_lock(&lock);
    int descriptor = thread->slot ? ftr_journal_descriptor() : -1;
    bool extended = descriptor >= 0 &&
                    reserve(descriptor, offset_of(thread->slot - 1) + thread->reserved, more);
    ftr_unlock(&lock);
    if (extended) {
        thread->reserved += more;
        set_limit(thread);
    }
    return extended;
}

/* The stream's thread may still be running, so it is detached first and its chunk is then sealed
 * through the file. */
__attribute__((no_sanitize("thread"))) static void
close_stream(struct ftr_thread *thread, int descriptor, struct ftr_chunk *buffer)
{
    uint32_t slot = thread->slot;
    if (!slot)
        ftr_journal_header()->unrecorded += thread->calls - thread->calls_before;
    ftr_slots_detach(thread);
    if (!slot || !buffer)
        return;
    uint64_t offset = offset_of(slot - 1);
    if (!ftr_storage_within_limit(offset + ftr_chunk_size) ||
        ftr_read_at(descriptor, buffer, sizeof *buffer, offset) != sizeof *buffer ||
        buffer->magic != FTR_CHUNK_MAGIC || buffer->used > ftr_chunk_size ||
        ftr_read_at(descriptor, buffer, buffer->used, offset) != buffer->used)
        return;
    seal(buffer);
    ftr_write_at(descriptor, buffer, sizeof *buffer, offset);
    uint64_t end = offset + buffer->used;
    if (slot == slots ? ftruncate(descriptor, (off_t)end) != 0 : buffer->used < ftr_chunk_size)
        ftr_storage_release(descriptor, end, ftr_chunk_size - buffer->used);
}

void ftr_slots_close(enum ftr_streams which)
{
    ftr_lock(&lock);
    file_size = 0;
    int descriptor = ftr_journal_descriptor();
    struct ftr_chunk *buffer = descriptor < 0 ? NULL : ftr_pages(ftr_chunk_size);
    for (struct ftr_thread *thread = ftr_threads(); thread; thread = thread->next)
        if (holds_definitions(thread) == (which == FTR_DEFINITIONS))
            close_stream(thread, descriptor, buffer);
    cut_off = true;
    if (buffer)
        munmap(buffer, ftr_chunk_size);
    ftr_unlock(&lock);
}
