/* The words of a job's script. Every string here lasts until forget_strings(). */
#pragma once

#include "base/text.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>

#include <cmocka.h>

struct words {
    const char *all[128];
    size_t count;
};

/* Splits at each separator that is outside brackets and quotes. */
struct words split(const char *text, char separator);
struct words split_inside(const char *bracketed); /* at spaces, less the outer brackets */

const char *key_of(const char *word);   /* of KEY=VALUE; NULL for any other word */
const char *value_of(const char *word); /* of KEY=VALUE; the whole of any other word */

/* The value of the last word with this key, or `otherwise`. */
const char *lookup(const struct words *words, const char *key, const char *otherwise);
void set_default(struct words *words, const char *key, const char *value);

const char *text_of(const char *format, ...) FTR_PRINTF(1, 2);
void *keep(void *block); /* so that forget_strings() frees it */
void forget_strings(void);
