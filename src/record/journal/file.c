#include "record/journal/file.h"

#include "record/placement/place.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

static int move_high(int descriptor)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    int lowest = limit.rlim_cur < 1024 ? (int)limit.rlim_cur * 3 / 4 : 1000;
    int high = fcntl(descriptor, F_DUPFD_CLOEXEC, lowest);
    if (high < 0)
        return descriptor;
    close(descriptor);
    return high;
}

void ftr_file_adopt(struct ftr_file *file, int descriptor)
{
    struct stat status = {0};
    fstat(descriptor, &status);
    file->device = status.st_dev;
    file->inode = status.st_ino;
    file->descriptor = move_high(descriptor);
}

/* fstat() would make NFS write out the file and ask the server. */
static bool refers_to(int descriptor, const struct ftr_file *file, struct statx *status)
{
    return statx(descriptor, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC,
                 STATX_INO | STATX_NLINK | STATX_SIZE, status) == 0 &&
           makedev(status->stx_dev_major, status->stx_dev_minor) == file->device &&
           status->stx_ino == file->inode;
}

static int gone(void)
{
    errno = ENOENT;
    return -1;
}

static int find(struct ftr_file *file, struct statx *status)
{
    int descriptor = file->descriptor;
    if (file->closed)
        return gone();
    if (refers_to(descriptor, file, status))
        return status->stx_nlink || file->unlinked ? descriptor : gone();
    descriptor = file->suffix ? ftr_place_open(file->suffix, O_RDWR)
                              : open(file->path, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor < 0)
        return errno == ESTALE || errno == ELOOP ? gone() : -1;
    if (!refers_to(descriptor, file, status)) {
        close(descriptor);
        return gone();
    }
    file->descriptor = move_high(descriptor);
    return file->descriptor;
}

int ftr_file_descriptor(struct ftr_file *file)
{
    struct statx status;
    return find(file, &status);
}

bool ftr_file_is_shorter(struct ftr_file *file, uint64_t size)
{
    struct statx status;
    return find(file, &status) >= 0 && status.stx_size < size;
}

/* NFS and FUSE rename a deleted file for as long as it is open on the same host. */
static bool is_hidden_until_closed(int descriptor)
{
    char link[32], path[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t size = readlink(link, path, sizeof path - 1);
    path[size < 0 ? 0 : size] = '\0';
    const char *name = basename(path);
    return strncmp(name, ".nfs", 4) == 0 || strncmp(name, ".fuse_hidden", 12) == 0;
}

bool ftr_file_is_deleted(struct ftr_file *file)
{
    struct statx status;
    int descriptor = find(file, &status);
    if (descriptor < 0)
        return errno == ENOENT;
    if (statx(descriptor, "", AT_EMPTY_PATH, STATX_NLINK, &status) != 0)
        return errno == ESTALE || errno == ENOENT;
    return !status.stx_nlink || is_hidden_until_closed(descriptor);
}

void ftr_file_close(struct ftr_file *file, uint64_t kept)
{
    struct statx status;
    if (atomic_exchange(&file->closed, true) || !refers_to(file->descriptor, file, &status))
        return;
    if (!status.stx_nlink && status.stx_size > kept)
        (void)!ftruncate(file->descriptor, (off_t)kept);
    close(file->descriptor);
}
