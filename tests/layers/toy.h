/* A library that fitrace knows nothing of. The folder toy is its layer. */
#pragma once

#include <stddef.h>

enum {
    TOY_OK,
    TOY_FULL
};

struct toy_box;

int toy_open(const char *name, struct toy_box **box);
int toy_put(struct toy_box *box, size_t size); /* a box holds 100 bytes */
int toy_close(struct toy_box *box);
