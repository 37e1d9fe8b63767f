/* docs/journal.md gives the layout of the file. */
#include "read/totals/totals.h"

#include "base/hash.h"
#include "base/io.h"
#include "base/varint.h"
#include "read/file/packed.h"
#include "read/journal/state.h"
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LONGEST_FILE = 64 << 20,
    LONGEST_RECORD = 6 * FTR_VARINT_MAX,
};

enum record {
    RECORD_PROCESS = 1,
    RECORD_SITE,
    RECORD_PEER,
    RECORD_SIZE,
};

struct ftr_message_total *ftr_peer_total(struct ftr_totals *totals, int rank)
{
    struct ftr_peer_total *peer = ftr_intmap_obtain(&totals->peers, (uint64_t)rank, sizeof *peer);
    peer->rank = rank;
    return &peer->sent;
}

/* The header's first anchor is part of it, so that the file of another process is refused. */
static uint64_t checksum_of(const struct ftr_reader *reader, const void *bytes, size_t size)
{
    const struct ftr_anchor *first = &ftr_reader_header(reader)->first;
    return ftr_hash(ftr_hash(0, first, sizeof *first), bytes, size);
}

static void put(struct ftr_text *out, enum record record, uint64_t key, const uint64_t numbers[4])
{
    ftr_text_varint(out, record);
    ftr_text_varint(out, key);
    for (int i = 0; i < 4; i++)
        ftr_text_varint(out, numbers[i]);
}

void ftr_totals_encode(const struct ftr_totals *totals, const struct ftr_reader *reader,
                       struct ftr_text *out)
{
    size_t start = out->size;
    put(out, RECORD_PROCESS, (uint64_t)totals->until,
        (uint64_t[4]){totals->calls, totals->received_bytes, totals->has_gaps});
    for (size_t i = 0; i < totals->site_capacity; i++) {
        const struct ftr_site_total *site = &totals->sites[i];
        if (site->count)
            put(out, RECORD_SITE, i,
                (uint64_t[4]){site->count, site->bytes, site->time, site->outer_time});
    }
    const struct ftr_peer_total *peer;
    for (uint32_t at = 0; (peer = ftr_intmap_next(&totals->peers, &at));)
        put(out, RECORD_PEER, (uint64_t)peer->rank,
            (uint64_t[4]){peer->sent.count, peer->sent.bytes});
    for (size_t i = 0; i < FTR_SIZE_CLASSES; i++)
        if (totals->sizes[i].count)
            put(out, RECORD_SIZE, i, (uint64_t[4]){totals->sizes[i].count, totals->sizes[i].bytes});
    uint64_t checksum = checksum_of(reader, out->data + start, out->size - start);
    ftr_text_add(out, &checksum, sizeof checksum);
}

/* A copy of a journal may lag behind its totals, and so lack the newest sites. */
static void decode(struct ftr_totals *totals, struct ftr_reader *reader, const uint8_t *at,
                   const uint8_t *end)
{
    while (at < end) {
        uint64_t record = ftr_varint_get(&at), key = ftr_varint_get(&at), numbers[4];
        for (int i = 0; i < 4; i++)
            numbers[i] = ftr_varint_get(&at);
        if (record == RECORD_PROCESS) {
            totals->until = (int64_t)key;
            totals->calls = numbers[0];
            totals->received_bytes = numbers[1];
            totals->has_gaps |= numbers[2];
        } else if (record == RECORD_SITE && !ftr_reader_site_function(reader, key)) {
            totals->has_gaps = true;
        } else if (record == RECORD_SITE) {
            *ftr_site_total(totals, key) =
                (struct ftr_site_total){numbers[0], numbers[1], numbers[2], numbers[3]};
        } else if (record == RECORD_PEER && key <= INT_MAX) {
            *ftr_peer_total(totals, (int)key) = (struct ftr_message_total){numbers[0], numbers[1]};
        } else if (record == RECORD_SIZE && key < FTR_SIZE_CLASSES) {
            totals->sizes[key] = (struct ftr_message_total){numbers[0], numbers[1]};
        }
    }
}

static void read_file(const char *path, struct ftr_text *out)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return;
    off_t size = lseek(descriptor, 0, SEEK_END);
    if (size > 0 && size <= LONGEST_FILE)
        out->size = ftr_read_at(descriptor, ftr_text_room(out, (size_t)size), (size_t)size, 0);
    close(descriptor);
}

struct ftr_text ftr_totals_file(const struct ftr_reader *reader)
{
    struct ftr_text file = {0};
    char *path = ftr_path_beside(reader->source.path, FTR_TOTALS_SUFFIX);
    if (!ftr_packed_load(path, LONGEST_FILE, &file))
        read_file(path, &file);
    free(path);
    return file;
}

struct ftr_totals ftr_totals_load(struct ftr_reader *reader)
{
    struct ftr_totals totals = {0};
    if (!ftr_reader_header(reader)->wrapped)
        return totals;
    struct ftr_text file = ftr_totals_file(reader);
    uint64_t checksum;
    if (file.size > sizeof checksum) {
        ftr_text_room(&file, LONGEST_RECORD);
        const uint8_t *bytes = (const uint8_t *)file.data;
        size_t size = file.size - sizeof checksum;
        memcpy(&checksum, bytes + size, sizeof checksum);
        if (checksum == checksum_of(reader, bytes, size))
            decode(&totals, reader, bytes, bytes + size);
    }
    ftr_text_free(&file);
    return totals;
}

void ftr_totals_free(struct ftr_totals *totals)
{
    free(totals->sites);
    ftr_intmap_clear(&totals->peers, free);
}
