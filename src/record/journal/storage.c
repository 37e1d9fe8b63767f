#include "record/journal/storage.h"

#include "base/io.h"
#include "format/layout.h"
#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/vfs.h>
#include <unistd.h>

bool ftr_storage_can_map(int descriptor)
{
    /* Network file systems turn page faults into traffic, and copy-on-write ones need new blocks
     * to rewrite reserved ones. So only these are trusted. */
    struct statfs system;
    if (fstatfs(descriptor, &system) != 0)
        return false;
    if (system.f_type != EXT4_SUPER_MAGIC && system.f_type != XFS_SUPER_MAGIC &&
        system.f_type != TMPFS_MAGIC && system.f_type != OVERLAYFS_SUPER_MAGIC)
        return false;
    return ftr_storage_reserve(descriptor, 0, 1) != EOPNOTSUPP;
}

bool ftr_storage_is_memory(int descriptor)
{
    struct statfs system;
    return fstatfs(descriptor, &system) == 0 &&
           (system.f_type == TMPFS_MAGIC || system.f_type == RAMFS_MAGIC);
}

uint64_t ftr_storage_free(int descriptor)
{
    struct statfs system;
    if (fstatfs(descriptor, &system) != 0 || !system.f_blocks)
        return UINT64_MAX;
    return system.f_bavail * (uint64_t)system.f_frsize;
}

bool ftr_storage_within_limit(uint64_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

int ftr_storage_reserve(int descriptor, uint64_t offset, uint64_t size)
{
    if (!ftr_storage_within_limit(offset + size))
        return EFBIG;
    while (fallocate(descriptor, 0, (off_t)offset, (off_t)size) != 0)
        if (errno != EINTR)
            return errno;
    return 0;
}

void ftr_storage_release(int descriptor, uint64_t offset, uint64_t size)
{
    fallocate(descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset, (off_t)size);
}

void ftr_storage_warm(int descriptor, uint64_t offset, size_t size)
{
    static char zeros[FTR_CHUNK_MAX]; /* never written, so it takes no memory */
    ftr_write_at(descriptor, zeros, size, offset);
}

static int create_local(char *path, size_t size, uint64_t least_free)
{
    const char *folders[] = {getenv("TMPDIR"), "/tmp", "/dev/shm"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        if (!folders[i] || folders[i][0] != '/' ||
            (size_t)snprintf(path, size, "%s/fitrace-XXXXXX" FTR_JOURNAL_SUFFIX, folders[i]) >=
                size)
            continue;
        int descriptor = mkostemps(path, (int)strlen(FTR_JOURNAL_SUFFIX), O_CLOEXEC);
        if (descriptor < 0)
            continue;
        if (ftr_storage_can_map(descriptor) && ftr_storage_free(descriptor) >= least_free)
            return descriptor;
        unlink(path);
        close(descriptor);
    }
    return -1;
}

int ftr_storage_create_local(char *path, size_t size)
{
    int descriptor = create_local(path, size, 1 << 20);
    return descriptor >= 0 ? descriptor : create_local(path, size, 0);
}
