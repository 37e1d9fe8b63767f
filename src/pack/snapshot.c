#include "pack/snapshot.h"

#include "base/io.h"
#include "pack/definitions.h"
#include "pack/records.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    HEADER_SIZE = 4096,
    HEAD = sizeof(struct ftr_chunk),
};

/* What would let a reader look for the process, or for its node-local journal, is left out. */
static void take_preamble(struct ftr_preamble *preamble, const struct ftr_copier *copier)
{
    struct ftr_source *source = &copier->reader->source;
    struct ftr_header *header = &preamble->header;
    ftr_source_refresh(source);
    if (source->header.format > 1 && source->header.header_size >= sizeof *preamble)
        ftr_source_read(source, preamble, sizeof *preamble, 0);
    *header = source->header;
    preamble->presence = (struct ftr_presence){.proof = preamble->presence.proof};
    header->header_size = HEADER_SIZE;
    header->max_yaml = 0;
    memset(header->progress, 0, sizeof header->progress);
    memset(header->host, 0, sizeof header->host);
    memset(header->local_path, 0, sizeof header->local_path);
    (void)snprintf(header->host, sizeof header->host, "%s",
                   ftr_anonymise(copier->anonymiser, FTR_MEANS_HOSTS, source->header.host));
    (void)snprintf(header->local_path, sizeof header->local_path, "%s",
                   ftr_anonymise(copier->anonymiser, FTR_MEANS_PATH, source->header.local_path));
}

static int by_stream_and_sequence(const void *left, const void *right)
{
    const struct ftr_chunk *a = &(*(struct ftr_snapshot_slot *const *)left)->head;
    const struct ftr_chunk *b = &(*(struct ftr_snapshot_slot *const *)right)->head;
    if (a->stream != b->stream)
        return a->stream < b->stream ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

/* Reads a chunk as far as `head` says. Returns the size of what is sound, which is short for a
 * damaged chunk, or 0 if the writer has reused the slot. */
static size_t read_chunk(struct ftr_source *source, uint32_t slot, const struct ftr_chunk *head,
                         struct ftr_chunk *chunk)
{
    struct ftr_chunk now = *head;
    size_t size = ftr_source_read(source, chunk, head->used, ftr_source_offset(source, slot));
    if (source->was_open)
        ftr_source_read_head(source, slot, &now);
    if (now.stream != head->stream || now.sequence != head->sequence)
        return 0;
    *chunk = *head;
    /* A head that was read just as it was sealed does not fit its checksum. */
    bool is_damaged = size == head->used && head->checksum && now.used == head->used &&
                      ftr_chunk_checksum(chunk) != head->checksum;
    return is_damaged ? HEAD : MAX(size, HEAD);
}

static int copy_chunks(struct ftr_snapshot *snapshot, const struct ftr_copier *copier)
{
    struct ftr_source *source = &copier->reader->source;
    struct ftr_record_copier records = {copier, .spool = snapshot->spool};
    struct ftr_chunk *chunk = ftr_alloc(1, source->header.chunk_size + FTR_WINDOW_SLACK);
    struct ftr_snapshot_slot **order = ftr_alloc(snapshot->slot_count, sizeof(void *));
    for (size_t i = 0; i < snapshot->slot_count; i++)
        order[i] = &snapshot->slots[i];
    qsort(order, snapshot->slot_count, sizeof(void *), by_stream_and_sequence);
    struct ftr_chunk last = {0};
    for (size_t i = 0; i < snapshot->slot_count && !records.error; i++) {
        struct ftr_chunk *head = &order[i]->head;
        uint32_t slot = (uint32_t)(order[i] - snapshot->slots);
        size_t size = head->sequence ? read_chunk(source, slot, head, chunk) : 0;
        if (!size) {
            *head = (struct ftr_chunk){0};
            continue;
        }
        if (head->stream != last.stream || head->sequence != last.sequence + 1)
            ftr_records_forget_parts(&records);
        last = *head;
        order[i]->offset = records.spool_size;
        size = ftr_records_copy(&records, (const uint8_t *)chunk, size, size == head->used);
        head->used = (uint32_t)MIN(size, FTR_PACKED_CHUNK_MAX);
    }
    free(order);
    free(chunk);
    ftr_record_copier_free(&records);
    return records.error;
}

/* Definitions go into the first slot, then into empty ones, and then into new ones. */
static void place_definitions(struct ftr_snapshot *snapshot)
{
    struct ftr_header *header = &snapshot->preamble.header;
    uint64_t offset = 0, sequence = 0;
    for (size_t slot = 0, before = 0; !slot || offset < snapshot->definitions.size; slot++) {
        if (slot == snapshot->slot_count) {
            FTR_RESERVE(snapshot->slots, snapshot->slot_capacity, slot + 1);
            snapshot->slot_count++;
            header->slots++;
        } else if (slot && snapshot->slots[slot].head.sequence) {
            continue;
        }
        size_t size = MIN(header->chunk_size - HEAD, snapshot->definitions.size - offset);
        snapshot->slots[before].head.next = (uint32_t)slot + 1;
        snapshot->slots[slot] = (struct ftr_snapshot_slot){
            {.magic = FTR_CHUNK_MAGIC, .sequence = ++sequence, .used = (uint32_t)(HEAD + size)},
            offset};
        offset += size;
        before = slot;
    }
}

/* The heads are read before the definitions, which then hold all that the records need. */
int ftr_snapshot_take(struct ftr_snapshot *snapshot, const struct ftr_copier *copier, int spool)
{
    *snapshot = (struct ftr_snapshot){.spool = spool};
    struct ftr_source *source = &copier->reader->source;
    struct ftr_header *header = &snapshot->preamble.header;
    take_preamble(&snapshot->preamble, copier);
    uint32_t count;
    struct ftr_chunk *heads = ftr_source_read_heads(source, &count);
    FTR_RESERVE(snapshot->slots, snapshot->slot_capacity, (size_t)count + 1);
    for (snapshot->slot_count = 0; snapshot->slot_count < count; snapshot->slot_count++)
        if (heads[snapshot->slot_count].stream != FTR_DEFINITION_STREAM)
            snapshot->slots[snapshot->slot_count].head = heads[snapshot->slot_count];
    free(heads);
    struct ftr_text original = ftr_definitions_snapshot(copier->reader);
    int error = copy_chunks(snapshot, copier);
    ftr_definitions_copy(copier, &original, &snapshot->definitions);
    ftr_text_free(&original);

    ftr_source_refresh(source);
    header->wrapped = source->header.wrapped;
    header->chunk_size = FTR_CHUNK_MIN;
    for (size_t slot = 0; slot < snapshot->slot_count; slot++)
        header->chunk_size = MAX(header->chunk_size, roundup(snapshot->slots[slot].head.used, 8));
    place_definitions(snapshot);
    return error;
}

void ftr_snapshot_free(struct ftr_snapshot *snapshot)
{
    free(snapshot->slots);
    ftr_text_free(&snapshot->definitions);
}

uint64_t ftr_snapshot_size(const struct ftr_snapshot *snapshot)
{
    return HEADER_SIZE + (uint64_t)snapshot->slot_count * snapshot->preamble.header.chunk_size;
}

void ftr_snapshot_write(const struct ftr_snapshot *snapshot,
                        void (*write)(void *context, const void *bytes, size_t size), void *context)
{
    size_t slot_size = snapshot->preamble.header.chunk_size;
    struct ftr_chunk *chunk = ftr_alloc(1, slot_size);
    memcpy(chunk, &snapshot->preamble, sizeof snapshot->preamble);
    write(context, chunk, HEADER_SIZE);
    for (size_t i = 0; i < snapshot->slot_count; i++) {
        const struct ftr_snapshot_slot *slot = &snapshot->slots[i];
        memset(chunk, 0, slot_size);
        if (slot->head.stream != FTR_DEFINITION_STREAM)
            ftr_read_at(snapshot->spool, chunk, slot->head.used, slot->offset);
        else if (slot->head.used > HEAD)
            memcpy(chunk + 1, snapshot->definitions.data + slot->offset, slot->head.used - HEAD);
        *chunk = slot->head;
        if (chunk->sequence)
            chunk->checksum = ftr_chunk_checksum(chunk);
        write(context, chunk, slot_size);
    }
    free(chunk);
}
