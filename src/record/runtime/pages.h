/* The recorder's memory. It stays off the heap, which a crash may have broken. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void *ftr_pages(size_t size); /* private and zeroed, or NULL */

bool ftr_is_readable(uintptr_t address); /* one system call; keeps errno */

/* Hands out zeroed memory that lasts as long as the process. A zeroed struct is an empty one. */
struct ftr_arena {
    uint8_t *free;
    size_t left;
};

void *ftr_arena_take(struct ftr_arena *arena, size_t size); /* or NULL */
