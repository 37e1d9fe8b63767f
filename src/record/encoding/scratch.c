#include "record/encoding/scratch.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum {
    SLACK = 32 /* ftr_encode_values() reads whole blocks */
};

bool ftr_values_grow(struct ftr_values *values, size_t size)
{
    size_t old = values->data ? values->capacity + SLACK : 0;
    size_t larger = old ? old : 65536;
    while (larger <= FTR_VALUES_MAX && larger - SLACK - values->used < size)
        larger *= 2;
    int saved_errno = errno;
    void *data = larger > FTR_VALUES_MAX ? NULL
                 : old                   ? mremap(values->data, old, larger, MREMAP_MAYMOVE)
                                         : ftr_pages(larger);
    errno = saved_errno;
    if (!data || data == MAP_FAILED) {
        values->overflowed = true;
        return false;
    }
    values->data = data;
    values->capacity = larger - SLACK;
    return true;
}

void ftr_put_encoded(struct ftr_thread *thread, const void *bytes, size_t size)
{
    uint8_t *at = size ? ftr_scratch_room(thread, size) : NULL;
    if (at)
        ftr_scratch_use(thread, mempcpy(at, bytes, size));
}
