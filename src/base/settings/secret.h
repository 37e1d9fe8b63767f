/* The one rule for what may be a password or a key, and so is never recorded. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

/* True for the name of a variable, option or hint whose value may be a secret. */
bool ftr_is_secret_name(const char *name, size_t size);

/* Copies `text` to `out` with "(hidden)" in place of each secret, and returns the size of the copy.
 * With `out` NULL it only measures. It adds no NUL and allocates nothing.
 *
 * `name` says what the text is the value of: a variable, a hint's key, or for an argument the
 * argument before it ("" for the first). It is NULL for a path or a library's message, whose plain
 * words are not taken for names. */
size_t ftr_hide_secrets(char *out, const char *name, const char *text, size_t size);

void ftr_text_add_without_secrets(struct ftr_text *out, const char *name, const char *string);
