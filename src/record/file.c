#include "record/file.h"

#include "record/identity/place.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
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

static bool refers_to(int descriptor, const struct ftr_file *file, struct stat *status)
{
    return fstat(descriptor, status) == 0 && status->st_dev == file->device &&
           status->st_ino == file->inode;
}

int ftr_file_descriptor(struct ftr_file *file)
{
    struct stat status;
    int descriptor = file->descriptor;
    if (refers_to(descriptor, file, &status)) {
        if (status.st_nlink)
            return descriptor;
        errno = ENOENT;
        return -1;
    }
    descriptor =
        file->suffix ? ftr_place_open(file->suffix, O_RDWR) : open(file->path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0)
        return -1;
    if (!refers_to(descriptor, file, &status)) {
        close(descriptor);
        errno = ENOENT;
        return -1;
    }
    file->descriptor = move_high(descriptor);
    return file->descriptor;
}
