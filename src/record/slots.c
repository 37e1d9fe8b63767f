#include "record/slots.h"

#include "base/hash.h"
#include "base/io.h"
#include "record/clock.h"
#include "record/journal.h"
#include "record/lock.h"
#include "record/mirror.h"
#include "record/say.h"
#include "record/storage.h"
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
static uint32_t max_slots, since_checkpoint;
static bool cut_off, said_no_room;

/* Full chunks, oldest first. */
static struct {
    uint32_t *slots;
    uint32_t capacity, first, count;
} full;

bool ftr_slots_start(uint32_t limit)
{
    max_slots = full.capacity = limit;
    full.slots = ftr_pages(limit * sizeof *full.slots);
    return full.slots;
}

uint32_t ftr_slots_checkpoint_limit(void)
{
    return max_slots / 4 + 1;
}

static uint64_t offset_of(uint32_t slot)
{
    const struct ftr_header *header = ftr_journal_header();
    return header->header_size + (uint64_t)slot * header->chunk_size;
}

static bool holds_definitions(const struct ftr_thread *thread)
{
    return thread->sequence && thread->stream == FTR_DEFINITION_STREAM;
}

static uint32_t take_oldest(uint32_t count)
{
    uint32_t slot = full.slots[full.first];
    full.first = (full.first + count) % full.capacity;
    full.count -= count;
    return slot;
}

/* Returns a slot plus 1, or 0. */
static uint32_t take_slot(int descriptor, bool will_fill)
{
    struct ftr_header *header = ftr_journal_header();
    if (header->slots < max_slots) {
        int error = ftr_storage_reserve(descriptor, offset_of(header->slots), header->chunk_size);
        if (!error && will_fill)
            ftr_storage_warm(descriptor, offset_of(header->slots), header->chunk_size);
        if (!error)
            return ++header->slots;
        max_slots = header->slots;
        said_no_room = true;
        ftr_say("the journal cannot grow (%s); %s", strerror(error),
                full.count ? "its oldest calls make way for new ones" : "calls are being lost");
    }
    if (!full.count)
        return 0;
    if (!header->wrapped) {
        /* The first chunks hold the program's set-up, and stay. */
        uint32_t set_up = max_slots / 8 + 1;
        take_oldest(set_up < full.count / 2 ? set_up : full.count / 2);
        header->wrapped = true;
    }
    uint32_t slot = take_oldest(1);
    ftr_mirror_note_reuse(slot);
    return slot + 1;
}

static bool map_at(struct ftr_thread *thread, int flags, int descriptor, uint64_t offset)
{
    return mmap(thread->chunk, ftr_journal_header()->chunk_size, PROT_READ | PROT_WRITE,
                flags | MAP_FIXED, descriptor, (off_t)offset) != MAP_FAILED;
}

void ftr_slots_detach(struct ftr_thread *thread)
{
    if (thread->slot)
        map_at(thread, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    thread->slot = 0;
}

static void seal(struct ftr_chunk *chunk)
{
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
    if (new_stream)
        __atomic_store_n(&header->streams, thread->stream + 1, __ATOMIC_RELEASE);
}

static void plan_checkpoint(struct ftr_thread *thread)
{
    if (thread->restating) {
        thread->restated_chunks++;
    } else if (ftr_journal_header()->slots >= max_slots / 2 && thread->number >= 0 &&
               ++since_checkpoint > max_slots / 8) {
        since_checkpoint = 0;
        thread->checkpoint_due = true;
    }
}

static void move_to_new_slot(struct ftr_thread *thread)
{
    int descriptor = ftr_journal_descriptor();
    int error = descriptor < 0 ? errno : ENOSPC;
    if (thread->slot && !holds_definitions(thread) && descriptor >= 0)
        full.slots[(full.first + full.count++) % full.capacity] = thread->slot - 1;
    uint32_t slot = descriptor < 0 ? 0 : take_slot(descriptor, thread->sequence > 0);
    if (thread->slot)
        __atomic_store_n(&thread->chunk->next, slot, __ATOMIC_RELEASE);
    if (slot && map_at(thread, MAP_SHARED, descriptor, offset_of(slot - 1))) {
        thread->slot = slot;
        begin_chunk(thread);
        plan_checkpoint(thread);
        return;
    }
    error = slot ? errno : error;
    thread->slot |= slot; /* a failed mmap may have left a hole, which detaching fills */
    ftr_slots_detach(thread);
    if (error == ENOENT)
        ftr_say_journal_deleted();
    else if (!said_no_room)
        ftr_say("calls are being lost: %s",
                error == ENOSPC ? "FITRACE_MAX_SIZE is too small for this many threads"
                                : strerror(error));
    said_no_room = true;
}

static void count_unrecorded(struct ftr_thread *thread)
{
    if (!thread->slot) {
        ftr_journal_header()->unrecorded += thread->calls - thread->calls_before;
        thread->calls = thread->calls_before;
    }
    thread->calls_before = thread->calls;
}

void ftr_slots_advance(struct ftr_thread *thread)
{
    thread->last_ticks = ftr_ticks();
    if (ftr_gate != FTR_GATE_SHUT) { /* in a forked child the lock may be held for ever */
        if (thread->slot)
            seal(thread->chunk);
        ftr_lock(&lock);
        if (ftr_gate != FTR_GATE_SHUT && (!cut_off || holds_definitions(thread))) {
            count_unrecorded(thread);
            move_to_new_slot(thread);
        }
        ftr_unlock(&lock);
    }
    if (ftr_gate == FTR_GATE_SHUT)
        ftr_slots_detach(thread);
    thread->cursor = (uint8_t *)(thread->chunk + 1);
    thread->limit = (uint8_t *)thread->chunk + ftr_journal_header()->chunk_size - FTR_RECORD_MAX;
}

/* The owner may still be running, so the chunk is finished through the file, once detached. */
static void close_stream(struct ftr_thread *thread, int descriptor, struct ftr_chunk *buffer)
{
    const struct ftr_header *header = ftr_journal_header();
    uint32_t slot = thread->slot;
    if (!slot)
        ftr_journal_header()->unrecorded += thread->calls - thread->calls_before;
    ftr_slots_detach(thread);
    if (!slot || !buffer)
        return;
    uint64_t offset = offset_of(slot - 1);
    if (!ftr_storage_within_limit(offset + header->chunk_size) ||
        ftr_read_at(descriptor, buffer, sizeof *buffer, offset) != sizeof *buffer ||
        ftr_read_at(descriptor, buffer, buffer->used, offset) != buffer->used)
        return;
    seal(buffer);
    ftr_write_at(descriptor, buffer, sizeof *buffer, offset);
    off_t end = (off_t)(offset + buffer->used);
    if (slot == header->slots ? ftruncate(descriptor, end) == 0
                              : buffer->used == header->chunk_size)
        return;
    fallocate(descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, end,
              header->chunk_size - buffer->used);
}

static void close_streams(bool definitions)
{
    size_t size = ftr_journal_header()->chunk_size;
    ftr_lock(&lock);
    int descriptor = ftr_journal_descriptor();
    struct ftr_chunk *buffer = descriptor < 0 ? NULL : ftr_pages(size);
    for (struct ftr_thread *thread = ftr_threads(); thread; thread = thread->next)
        if (holds_definitions(thread) == definitions)
            close_stream(thread, descriptor, buffer);
    cut_off = true;
    if (buffer)
        munmap(buffer, size);
    ftr_unlock(&lock);
}

void ftr_slots_cut_off(void)
{
    close_streams(false);
}

void ftr_slots_close(void)
{
    close_streams(true);
}
