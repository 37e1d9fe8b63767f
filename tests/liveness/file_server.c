/* A stand-in for a file server, preloaded. It acts on files in fitrace.data, and is steered by
 * files in the current folder: flushes are counted in `flushes`, and wait while `hold-flush`
 * exists. Writes wait while `hold-write` or `hold-write-RANK` exists, and the making of folders
 * and the lookup of names while `hold-names` does. */
#define _GNU_SOURCE 1
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_served(int descriptor)
{
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/fitrace.data/") &&
           strstr(path, "/rank-");
}

static void wait_while(const char *path)
{
    while (access(path, F_OK) == 0)
        usleep(20000);
}

int mkdir(const char *path, mode_t mode)
{
    if (strstr(path, "/fitrace.data"))
        wait_while("hold-names");
    return mkdirat(AT_FDCWD, path, mode);
}

int lstat(const char *path, struct stat *status)
{
    if (strstr(path, "/fitrace.data"))
        wait_while("hold-names");
    return fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int fdatasync(int descriptor)
{
    if (is_served(descriptor)) {
        int count = open("flushes", O_WRONLY | O_CREAT | O_APPEND, 0600);
        if (write(count, "\n", 1) != 1)
            abort();
        close(count);
        wait_while("hold-flush");
    }
    return 0;
}

int fsync(int descriptor)
{
    return fdatasync(descriptor);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset)
{
    if (is_served(descriptor)) {
        char own[32];
        const char *rank = getenv("PMI_RANK");
        snprintf(own, sizeof own, "hold-write-%s", rank ? rank : "");
        wait_while("hold-write");
        wait_while(own);
    }
    return syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset)
{
    return pwrite(descriptor, bytes, size, offset);
}
