#include "record/presence.h"

#include "record/file.h"
#include "record/journal.h"
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The lock has an open file of its own, so that forked children can be kept from sharing it. */
static struct ftr_file file = {.descriptor = -1};

static bool take_lock(void)
{
    struct flock lock = {.l_type = F_RDLCK, .l_start = FTR_LOCK_OF_WRITER, .l_len = 1};
    return fcntl(ftr_file_descriptor(&file), F_OFD_SETLK, &lock) == 0;
}

static void close_in_child(void)
{
    struct stat status;
    if (fstat(file.descriptor, &status) == 0 && status.st_dev == file.device &&
        status.st_ino == file.inode)
        close(file.descriptor);
}

/* A mapping holds the lock even if the program closes all descriptors, except on overlayfs. */
static void pin_lock(void)
{
    void *pin = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file.descriptor, 0);
    if (pin != MAP_FAILED)
        madvise(pin, 1, MADV_DONTFORK);
}

void ftr_presence_start(struct ftr_header *header, int journal_descriptor)
{
    struct ftr_presence *presence = &((struct ftr_preamble *)header)->presence;
    struct stat status;
    ftr_presence_of_caller(presence);
    if (file.inode || fstat(journal_descriptor, &status) != 0)
        return;
    file.path = header->local_path;
    file.suffix = header->local_path[0] ? NULL : FTR_JOURNAL_SUFFIX;
    file.device = status.st_dev;
    file.inode = status.st_ino;
    if (!take_lock())
        return;
    pin_lock();
    pthread_atfork(NULL, NULL, close_in_child);
    presence->device = status.st_dev;
    presence->inode = status.st_ino;
}

void ftr_presence_renew(void)
{
    if (!file.inode)
        ftr_presence_start(ftr_journal_header(), ftr_journal_descriptor());
    else
        take_lock();
}
