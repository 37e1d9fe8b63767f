#include "read/run/collect.h"

#include "base/find.h"
#include "base/io.h"
#include "format/presence.h"
#include "read/journal/state.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    BLOCK = 32 << 10,
    HIGH_DESCRIPTOR = 512,
    UNBEGUN_SECONDS = 600,             /* a journal gets its header within moments */
    UNREACHED_SECONDS = 7 * 24 * 3600, /* for a run whose file system is not mounted */
};

glob_t ftr_local_journals(const char *tmpdir)
{
    static const char name[] = "/fitrace-??????" FTR_JOURNAL_SUFFIX;
    bool has_tmpdir = tmpdir && tmpdir[0] == '/';
    glob_t found =
        has_tmpdir ? ftr_find_below(tmpdir, strlen(tmpdir), name, GLOB_NOSORT) : (glob_t){0};
    glob("/{tmp,dev/shm}/fitrace-??????" FTR_JOURNAL_SUFFIX,
         GLOB_BRACE | GLOB_NOSORT | (found.gl_pathc ? GLOB_APPEND : 0), NULL, &found);
    return found;
}

/* Opens only a regular file of this user, since anyone can put a link, a pipe or a file under such
 * a name. The descriptor is a high one, so that a traced program which closes all descriptors and
 * opens new ones meanwhile does not get its number. */
static int open_own(const char *path, struct stat *status)
{
    if (lstat(path, status) != 0)
        return -1;
    errno = EPERM;
    if (!S_ISREG(status->st_mode) || status->st_uid != geteuid())
        return -1;
    ino_t inode = status->st_ino;
    int low = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (low < 0)
        return -1;
    int high = fcntl(low, F_DUPFD_CLOEXEC, HIGH_DESCRIPTOR), descriptor = high < 0 ? low : high;
    if (high >= 0)
        close(low);
    if (fstat(descriptor, status) == 0 && status->st_ino == inode && status->st_uid == geteuid())
        return descriptor;
    close(descriptor);
    errno = EPERM;
    return -1;
}

static bool copy_bytes(int from, int to, uint64_t offset, uint64_t size)
{
    char block[BLOCK];
    for (uint64_t end = offset + size; offset < end; offset += BLOCK) {
        size_t step = ftr_read_at(from, block, end - offset < BLOCK ? end - offset : BLOCK, offset);
        if (!ftr_write_at(to, block, step, offset))
            return false;
    }
    return true;
}

/* Heads follow their records and the header comes last, so this can be cut short at any point. */
static bool complete_copy(int from, int to, struct ftr_preamble *preamble, bool trust_heads)
{
    const struct ftr_header *header = &preamble->header;
    struct ftr_chunk head, copied;
    for (uint64_t offset = header->header_size;
         ftr_read_at(from, &head, sizeof head, offset) == sizeof head;
         offset += header->chunk_size) {
        bool is_there = trust_heads && head.checksum &&
                        ftr_read_at(to, &copied, sizeof copied, offset) == sizeof copied &&
                        memcmp(&head, &copied, sizeof head) == 0;
        if (is_there || head.used < sizeof head || head.used > header->chunk_size)
            continue;
        if (!copy_bytes(from, to, offset + sizeof head, head.used - sizeof head) ||
            !ftr_write_at(to, &head, sizeof head, offset))
            return false;
    }
    preamble->presence.proof = FTR_PROOF_HOST;
    return ftr_write_at(to, preamble, sizeof *preamble, 0) &&
           (fdatasync(to) == 0 || errno == EINVAL);
}

/* A missing copy was deleted if its file system is mounted. Otherwise it may come back. */
static bool was_deleted(struct ftr_copy_place *place)
{
    struct stat status;
    for (char *slash; (slash = strrchr(place->path, '/'));) {
        *slash = '\0';
        if (stat(*place->path ? place->path : "/", &status) == 0)
            return status.st_dev == place->device;
    }
    return true;
}

/* Completes the copy. Returns true if the original is no longer needed. */
static bool hand_over(int from, const struct stat *original, struct ftr_preamble *preamble)
{
    struct ftr_copy_place place = {0};
    struct ftr_preamble copied;
    struct stat status;
    struct rlimit limit;
    ftr_read_at(from, &place, sizeof place,
                preamble->header.format > 1 ? sizeof *preamble
                                            : offsetof(struct ftr_preamble, index));
    place.path[sizeof place.path - 1] = '\0';
    int to = open_own(place.path, &status);
    if (to < 0)
        return ((errno == ENOENT || errno == ENOTDIR) && was_deleted(&place)) ||
               time(NULL) - original->st_mtime > UNREACHED_SECONDS;
    bool fits = getrlimit(RLIMIT_FSIZE, &limit) != 0 || (rlim_t)original->st_size <= limit.rlim_cur;
    bool done;
    if (ftr_preamble_read(to, &copied))
        done = !ftr_is_same_process(&copied.header, &preamble->header) || /* a later run's */
               (fits && complete_copy(from, to, preamble, !place.flush_failed));
    else /* no copy was ever made, unless a new run has only just taken the name */
        done = status.st_ino != place.inode || (fits && complete_copy(from, to, preamble, false));
    close(to);
    return done;
}

/* A missing lock proves that the writer is gone only for the original file, on the writer's host.
 */
static bool is_abandoned(int descriptor, const struct stat *status,
                         const struct ftr_preamble *preamble)
{
    const struct ftr_header *header = &preamble->header;
    struct ftr_presence own;
    ftr_presence_of_caller(&own);
    bool is_here = memcmp(own.boot_id, preamble->presence.boot_id, sizeof own.boot_id) == 0 ||
                   ftr_is_this_host(header);
    return is_here && header->local_path[0] && preamble->presence.inode == status->st_ino &&
           header->chunk_size >= FTR_CHUNK_MIN && !ftr_is_locked_by_writer(descriptor);
}

void ftr_collect_journal(const char *path)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = FTR_LOCK_OF_COLLECTOR, .l_len = 1};
    struct ftr_preamble preamble;
    struct stat status;
    int from = open_own(path, &status);
    if (from < 0)
        return;
    bool is_removable;
    if (!ftr_preamble_read(from, &preamble))
        is_removable = !preamble.header.magic[0] && time(NULL) - status.st_mtime > UNBEGUN_SECONDS;
    else /* the header may have changed until the lock went */
        is_removable = is_abandoned(from, &status, &preamble) &&
                       fcntl(from, F_OFD_SETLK, &lock) == 0 && ftr_preamble_read(from, &preamble) &&
                       hand_over(from, &status, &preamble);
    if (is_removable && fstat(from, &status) == 0 && status.st_nlink)
        unlink(path);
    close(from);
}

void ftr_collect_all_journals(void)
{
    glob_t found = ftr_local_journals(getenv("TMPDIR"));
    for (size_t i = 0; i < found.gl_pathc; i++)
        ftr_collect_journal(found.gl_pathv[i]);
    globfree(&found);
}

void ftr_collect_after_launcher(struct ftr_reader *reader)
{
    const struct ftr_source *source = &reader->source;
    struct ftr_life_signs signs;
    struct stat status;
    if (source->header.local_path[0])
        ftr_collect_journal(source->header.local_path);
    if (source->header.state != FTR_STATE_OPEN || !ftr_life_signs_read(source->path, &signs) ||
        signs.life == FTR_LIFE_RUNS)
        return;
    uint32_t proof = signs.proof ? signs.proof : FTR_PROOF_LAUNCHER;
    int journal = open_own(source->path, &status);
    if (journal < 0)
        return;
    ftr_write_at(journal, &proof, sizeof proof, offsetof(struct ftr_preamble, presence.proof));
    close(journal);
}
