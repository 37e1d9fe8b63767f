#include "words.h"

#include <stdlib.h>

static void **kept;
static size_t kept_count, kept_capacity;

void *keep(void *block)
{
    FTR_RESERVE(kept, kept_capacity, kept_count + 1);
    return kept[kept_count++] = block;
}

void forget_strings(void)
{
    while (kept_count)
        free(kept[--kept_count]);
}

const char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = ftr_vformat(format, arguments);
    va_end(arguments);
    return keep(text);
}

static void add(struct words *words, const char *word)
{
    assert_true(words->count < FTR_COUNT(words->all));
    words->all[words->count++] = word;
}

struct words split(const char *text, char separator)
{
    struct words words = {0};
    for (const char *at = text; *(at += strspn(at, " "));) {
        const char *start = at;
        bool quoted = false;
        for (int depth = 0; *at && (quoted || depth || *at != separator); at++) {
            quoted ^= *at == '\'';
            depth += quoted ? 0 : !!strchr("([{", *at) - !!strchr(")]}", *at);
        }
        add(&words, text_of("%.*s", (int)(at - start), start));
        at += *at != '\0';
    }
    return words;
}

struct words split_inside(const char *bracketed)
{
    return split(text_of("%.*s", (int)strlen(bracketed) - 2, bracketed + 1), ' ');
}

const char *key_of(const char *word)
{
    size_t size = strcspn(word, "=([{'");
    return word[size] == '=' ? text_of("%.*s", (int)size, word) : NULL;
}

const char *value_of(const char *word)
{
    size_t size = strcspn(word, "=([{'");
    return word[size] == '=' ? word + size + 1 : word;
}

const char *lookup(const struct words *words, const char *key, const char *otherwise)
{
    size_t size = strlen(key);
    for (size_t index = words->count; index--;)
        if (strncmp(words->all[index], key, size) == 0 && words->all[index][size] == '=')
            return words->all[index] + size + 1;
    return otherwise;
}

void set_default(struct words *words, const char *key, const char *value)
{
    if (!lookup(words, key, NULL))
        add(words, text_of("%s=%s", key, value));
}
