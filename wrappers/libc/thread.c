/* Gives each new thread of a traced process an alternate signal stack. */
#include "record/crash/actions.h"
#include "record/crash/altstack.h"
#include "record/crash/libc.h"
#include <pthread.h>
#include <stdlib.h>

struct beginning {
    void *(*routine)(void *);
    void *argument;
};

static void *begin(void *block)
{
    struct beginning beginning = *(struct beginning *)block;
    free(block);
    ftr_altstack_provide();
    return beginning.routine(beginning.argument);
}

FTR_EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attr,
                              void *(*routine)(void *), void *arg)
{
    __typeof__(&pthread_create) real = ftr_libc(FTR_LIBC_PTHREAD_CREATE);
    struct beginning *beginning = ftr_actions_active() ? malloc(sizeof *beginning) : NULL;
    if (!beginning)
        return real(thread, attr, routine, arg);
    *beginning = (struct beginning){routine, arg};
    int error = real(thread, attr, begin, beginning);
    if (error)
        free(beginning);
    return error;
}
