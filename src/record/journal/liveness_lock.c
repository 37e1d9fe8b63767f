#include "record/journal/liveness_lock.h"

#include "record/journal/journal.h"
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The lock has an open file of its own, so that forked children can be kept from sharing it. */
static struct ftr_file file;

bool ftr_liveness_lock_take(void)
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

void ftr_liveness_lock_start(struct ftr_header *header)
{
    struct ftr_presence *presence = &((struct ftr_preamble *)header)->presence;
    ftr_presence_of_caller(presence);
    file = ftr_journal_file;
    file.descriptor = -1; /* so that its first use opens the journal anew */
    pthread_atfork(NULL, NULL, close_in_child);
    if (!ftr_liveness_lock_take())
        return;
    pin_lock();
    presence->device = file.device;
    presence->inode = file.inode;
}
