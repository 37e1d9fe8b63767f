#include "toy.h"

#include <errno.h>
#include <stdlib.h>

struct toy_box {
    size_t used;
};

int toy_open(const char *name, struct toy_box **box)
{
    (void)name;
    *box = calloc(1, sizeof **box);
    return *box ? TOY_OK : TOY_FULL;
}

int toy_put(struct toy_box *box, size_t size)
{
    if (box->used + size > 100) {
        errno = ENOSPC;
        return TOY_FULL;
    }
    box->used += size;
    return TOY_OK;
}

int toy_close(struct toy_box *box)
{
    (void)toy_put(box, 0); /* the library's own call, which a trace must not show */
    free(box);
    return TOY_OK;
}
