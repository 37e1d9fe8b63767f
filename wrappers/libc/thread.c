/* Gives each new thread of a traced process an alternate signal stack. */
#include "record/runtime/libc.h"
#include "record/runtime/pages.h"
#include "record/signals/actions.h"
#include "record/signals/altstack.h"
#include <pthread.h>
#include <sys/mman.h>

/* Not on the heap: free() would give a thread that never allocates a malloc arena of 64 MiB. */
struct beginning {
    void *(*routine)(void *);
    void *argument;
};

static void *begin(void *block)
{
    struct beginning beginning = *(struct beginning *)block;
    munmap(block, sizeof beginning);
    ftr_altstack_provide();
    return beginning.routine(beginning.argument);
}

FTR_EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attr,
                              void *(*routine)(void *), void *arg)
{
    __typeof__(&pthread_create) real = ftr_libc(FTR_LIBC_PTHREAD_CREATE);
    struct beginning *beginning = ftr_actions_active() ? ftr_pages(sizeof *beginning) : NULL;
    if (!beginning)
        return real(thread, attr, routine, arg);
    *beginning = (struct beginning){routine, arg};
    int error = real(thread, attr, begin, beginning);
    if (error)
        munmap(beginning, sizeof *beginning);
    return error;
}
