#include "record/handles/description.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

struct ftr_description {
    size_t size;
    uint8_t bytes[];
};

static _Atomic unsigned readers; /* no old copy is freed while there are any */

void ftr_description_keep(struct ftr_handle *handle, const void *bytes, size_t size)
{
    int saved_errno = errno;
    struct ftr_description *copy = bytes ? malloc(sizeof *copy + size) : NULL;
    if (copy) {
        copy->size = size;
        memcpy(copy->bytes, bytes, size);
    }
    struct ftr_description *old = __atomic_exchange_n(&handle->description, copy, __ATOMIC_SEQ_CST);
    while (old && readers && ftr_tracing != FTR_TRACING_OFF)
        sched_yield();
    free(old);
    errno = saved_errno;
}

bool ftr_description_put(struct ftr_thread *thread, const struct ftr_handle *handle)
{
    readers++;
    const struct ftr_description *copy = __atomic_load_n(&handle->description, __ATOMIC_SEQ_CST);
    if (copy)
        ftr_put_encoded(thread, copy->bytes, copy->size);
    readers--;
    return copy;
}
