#include "record/runtime/pages.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    KERNEL_SIGSET_SIZE = 8
};

void *ftr_pages(size_t size)
{
    int saved_errno = errno;
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    errno = saved_errno;
    return pages == MAP_FAILED ? NULL : pages;
}

/* sigprocmask() with an invalid `how` reads the set and then fails. So it tests the address,
 * changes nothing and needs no descriptor. */
bool ftr_is_readable(uintptr_t address)
{
    int saved = errno;
    address &= ~(uintptr_t)(KERNEL_SIGSET_SIZE - 1);
    bool readable = address && syscall(SYS_rt_sigprocmask, -1, address, NULL, KERNEL_SIGSET_SIZE) &&
                    errno != EFAULT;
    errno = saved;
    return readable;
}

void *ftr_arena_take(struct ftr_arena *arena, size_t size)
{
    size = (size + 15) & ~(size_t)15;
    if (size > arena->left) {
        size_t block = size > 65536 ? size : 65536;
        arena->free = ftr_pages(block);
        arena->left = arena->free ? block : 0;
        if (!arena->free)
            return NULL;
    }
    void *taken = arena->free;
    arena->free += size;
    arena->left -= size;
    return taken;
}
