/* Aligned tables, and numbers as people read them. */
#pragma once

#include "base/text.h"

/* Each is short, and lasts until the end of the expression that asks for it. */
struct ftr_figure {
    char text[32];
};
struct ftr_figure ftr_figure_count(uint64_t count);      /* 1,234,567 */
struct ftr_figure ftr_figure_time(uint64_t nanoseconds); /* 1.23 ms */
struct ftr_figure ftr_figure_bytes(uint64_t bytes);      /* 64 KiB */
struct ftr_figure ftr_figure_share(double ratio);        /* 87% */

/* Set `sides` to an `l` or `r` for each column, and zero the rest. The first row is the titles. */
struct ftr_columns {
    const char *sides;
    char **cells;
    size_t count, capacity;
};

/* Takes a string for each column. They may be a traced program's text. */
#define FTR_ROW(table, ...) ftr_columns_add((table), (const char *const[]){__VA_ARGS__})
void ftr_columns_add(struct ftr_columns *table, const char *const *cells);

/* Adds an empty line and the table, unless it has only titles, and frees it. */
void ftr_columns_finish(struct ftr_columns *table, struct ftr_text *out);
