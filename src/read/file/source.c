#include "read/file/source.h"

#include "base/find.h"
#include "base/io.h"
#include "format/presence.h"
#include "read/file/packed.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Returns the file open if it is this journal, under another name or in another place. */
static int open_if_same(const struct ftr_source *source, const char *path)
{
    struct ftr_header other;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 || (ftr_read_at(descriptor, &other, sizeof other, 0) == sizeof other &&
                           ftr_is_same_process(&source->header, &other)))
        return descriptor;
    close(descriptor);
    return -1;
}

/* A running process renames its journal when it learns its rank. */
static int follow_rename(struct ftr_source *source)
{
    const char *slash = strrchr(source->path, '/');
    glob_t found = ftr_find_below(source->path, slash ? (size_t)(slash - source->path + 1) : 0,
                                  "{,world-*/}*" FTR_JOURNAL_SUFFIX, GLOB_NOSORT);
    int descriptor = -1;
    for (size_t i = 0; descriptor < 0 && i < found.gl_pathc; i++) {
        descriptor = open_if_same(source, found.gl_pathv[i]);
        if (descriptor >= 0) {
            free(source->path);
            source->path = ftr_strdup(found.gl_pathv[i]);
        }
    }
    globfree(&found);
    errno = ENOENT;
    return descriptor;
}

static int open_source(struct ftr_source *source)
{
    if (source->descriptor)
        return source->descriptor();
    if (source->packed)
        return source->packed->descriptor;
    /* After a kill, the node-local original holds the last moments that its copy lacks. */
    int descriptor = source->header.local_path[0] && source->header.state != FTR_STATE_ENDED
                         ? open_if_same(source, source->header.local_path)
                         : -1;
    if (descriptor < 0)
        descriptor = open(source->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 && errno == ENOENT && source->header.pid)
        descriptor = follow_rename(source);
    return descriptor;
}

static void close_source(const struct ftr_source *source, int descriptor)
{
    if (!source->descriptor && !source->packed && descriptor >= 0)
        close(descriptor);
}

void ftr_source_follow_rename(struct ftr_source *source)
{
    close_source(source, follow_rename(source));
}

static size_t read_open(const struct ftr_source *source, int descriptor, void *bytes, size_t size,
                        uint64_t offset)
{
    return source->packed ? ftr_packed_read(source->packed, bytes, size, offset)
                          : ftr_read_at(descriptor, bytes, size, offset);
}

size_t ftr_source_read(struct ftr_source *source, void *bytes, size_t size, uint64_t offset)
{
    int descriptor = open_source(source);
    size_t done = descriptor < 0 ? 0 : read_open(source, descriptor, bytes, size, offset);
    close_source(source, descriptor);
    return done;
}

static bool tidy_header(struct ftr_header *header)
{
    header->host[sizeof header->host - 1] = '\0';
    header->local_path[sizeof header->local_path - 1] = '\0';
    header->latest_index &= 1;
    header->progress_index &= 1;
    return header->header_size >= sizeof *header && header->chunk_size >= FTR_CHUNK_MIN &&
           header->chunk_size <= FTR_PACKED_CHUNK_MAX && header->state <= FTR_STATE_STOPPED &&
           header->rank >= -1 && header->world >= 0 && header->world_size >= 0 &&
           header->first.wall_ns >= 0 && header->first.wall_ns <= INT64_MAX / 2;
}

static void adopt_header(struct ftr_source *source, const struct ftr_header *header)
{
    if (!source->beat_read_ns ||
        memcmp(header->latest, source->header.latest, sizeof header->latest) != 0)
        source->beat_read_ns = ftr_now_ns(CLOCK_MONOTONIC);
    source->header = *header;
}

void ftr_source_refresh(struct ftr_source *source)
{
    struct ftr_header header;
    if (ftr_source_read(source, &header, sizeof header, 0) == sizeof header &&
        tidy_header(&header) && ftr_is_same_process(&header, &source->header) &&
        header.chunk_size == source->header.chunk_size)
        adopt_header(source, &header);
}

/* Returns why the header is unusable, for free(), or NULL. */
static char *read_header(struct ftr_source *source, struct ftr_header *header)
{
    errno = 0;
    size_t size = ftr_source_read(source, header, sizeof *header, 0);
    if (!size)
        return ftr_strdup(errno ? strerror(errno) : "the journal is empty");
    if (memcmp(header->magic, FTR_MAGIC, sizeof header->magic) != 0)
        return ftr_strdup("not a fitrace journal");
    if (header->format > FTR_FORMAT)
        return ftr_format("the journal has format %u, and this fitrace reads formats up to %d; "
                          "use a newer release",
                          header->format, FTR_FORMAT);
    if (size < sizeof *header || !header->format || !tidy_header(header))
        return ftr_strdup("the journal's header is damaged");
    return NULL;
}

bool ftr_source_open(struct ftr_source *source, struct ftr_text *problem)
{
    struct ftr_header header = {0};
    source->packed = ftr_packed_find(source->path);
    char *fault = read_header(source, &header);
    if (fault) {
        if (problem)
            ftr_text_put(problem, fault);
        free(fault);
        return false;
    }
    adopt_header(source, &header);
    source->was_open = header.state == FTR_STATE_OPEN;
    if (header.local_path[0])
        ftr_source_refresh(source);
    return true;
}

static bool read_head(const struct ftr_source *source, int descriptor, uint32_t slot,
                      struct ftr_chunk *head)
{
    size_t size =
        read_open(source, descriptor, head, sizeof *head, ftr_source_offset(source, slot));
    if (size != sizeof *head || head->magic != FTR_CHUNK_MAGIC || head->used < sizeof *head ||
        head->used > source->header.chunk_size)
        *head = (struct ftr_chunk){0};
    return size == sizeof *head;
}

bool ftr_source_read_head(struct ftr_source *source, uint32_t slot, struct ftr_chunk *head)
{
    int descriptor = open_source(source);
    read_head(source, descriptor, slot, head);
    close_source(source, descriptor);
    return head->sequence;
}

struct ftr_chunk *ftr_source_read_heads(struct ftr_source *source, uint32_t *count)
{
    struct ftr_chunk *heads = NULL;
    size_t capacity = 0;
    int descriptor = open_source(source);
    for (*count = 0;; ++*count) {
        FTR_RESERVE(heads, capacity, (size_t)*count + 1);
        if (!read_head(source, descriptor, *count, &heads[*count]))
            break;
    }
    close_source(source, descriptor);
    return heads;
}

char *ftr_path_beside(const char *journal_path, const char *suffix)
{
    const char *dot = strrchr(journal_path, '.');
    int stem = (int)(dot ? (size_t)(dot - journal_path) : strlen(journal_path));
    return ftr_format("%.*s%s", stem, journal_path, suffix);
}

double ftr_drift_of(const struct ftr_header *header)
{
    const struct ftr_anchor *latest = &header->latest[header->latest_index];
    double elapsed = (double)ftr_time_of(header, latest->ticks);
    double drift = ((double)latest->wall_ns - (double)header->first.wall_ns - elapsed) / elapsed;
    /* More than a thousandth is no drift: someone set the clock. */
    return elapsed > 1e6 && drift > -1e-3 && drift < 1e-3 ? drift : 0;
}
