#include "base/io.h"

#include <errno.h>
#include <unistd.h>

size_t ftr_read_at(int descriptor, void *bytes, size_t size, uint64_t offset)
{
    size_t done = 0;
    while (done < size) {
        ssize_t step = pread(descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (step > 0)
            done += (size_t)step;
        else if (step == 0 || errno != EINTR)
            break;
    }
    return done;
}

bool ftr_write_at(int descriptor, const void *bytes, size_t size, uint64_t offset)
{
    for (size_t done = 0; done < size;) {
        ssize_t step =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (step > 0)
            done += (size_t)step;
        else if (step == 0 || errno != EINTR)
            return false;
    }
    return true;
}
