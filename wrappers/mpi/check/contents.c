#include "mpi/check/contents.h"

#include "mpi/check/state.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    PIECE = 64 << 10,
    PIECE_RUNS = 512,
};

/* Under the checks' lock. */
static uint8_t piece[PIECE];
static struct iovec places[PIECE_RUNS];

static bool read_places(size_t count, void *bytes, size_t size)
{
    ssize_t got = process_vm_readv(getpid(), &(struct iovec){bytes, size}, 1, places, count, 0);
    if (got < 0 && (errno == EPERM || errno == ENOSYS))
        ftr_check_note(FTR_UNCHECKED_CONTENTS, "process_vm_readv is forbidden");
    return got == (ssize_t)size;
}

static struct iovec place_at(uintptr_t address, size_t size)
{
    return (struct iovec){(void *)address, size}; // NOLINT(performance-no-int-to-ptr)
}

bool ftr_read_safely(uintptr_t address, void *bytes, size_t size)
{
    places[0] = place_at(address, size);
    return read_places(1, bytes, size);
}

/* `whole` says that all the data is left in `piece`. */
static bool sum(const struct ftr_layout *layout, uint64_t *checksum, bool *whole)
{
    size_t count = 0, size = 0;
    *checksum = 0;
    for (size_t i = 0; i < layout->count; i++) {
        for (uintptr_t at = layout->runs[i].start, end = layout->runs[i].end; at < end;) {
            size_t taken = end - at < PIECE - size ? end - at : PIECE - size;
            places[count++] = place_at(at, taken);
            size += taken;
            at += taken;
            if (size < PIECE && count < PIECE_RUNS && i + 1 < layout->count)
                continue;
            if (!read_places(count, piece, size))
                return false;
            *checksum = ftr_hash(*checksum, piece, size);
            *whole = size == layout->bytes;
            count = size = 0;
        }
    }
    return true;
}

struct ftr_contents ftr_contents_of(const struct ftr_layout *layout)
{
    struct ftr_contents contents = {0};
    bool whole = false;
    contents.known = sum(layout, &contents.checksum, &whole);
    if (whole && (contents.copy = malloc(layout->bytes)))
        memcpy(contents.copy, piece, layout->bytes);
    return contents;
}

bool ftr_contents_have_changed(const struct ftr_contents *before, const struct ftr_layout *layout,
                               uint64_t *position)
{
    uint64_t checksum;
    bool whole;
    if (!before->known || !sum(layout, &checksum, &whole) || checksum == before->checksum)
        return false;
    *position = before->copy ? 0 : FTR_ABSENT;
    while (before->copy && before->copy[*position] == piece[*position])
        ++*position;
    return true;
}
