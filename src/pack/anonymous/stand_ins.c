#include "pack/anonymous/stand_ins.h"

#include "base/settings/options.h"
#include "base/table.h"
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TELLING_SIZE = 4,  /* a shorter argument or name is as likely to be a word of the message */
    EMBEDDED_SIZE = 5, /* a host or a user of this size is also replaced inside a longer word */
};

struct word {
    enum ftr_word_kind kind;
    bool is_sought;
    bool is_stem; /* hosts are named by this and a number */
    char stand_in[32];
    UT_hash_handle hh;
    char text[]; /* in lower case */
};

struct ftr_stand_ins {
    struct word *words;
    unsigned counts[FTR_WORD_KINDS];
    struct ftr_ranks sizes[UCHAR_MAX + 1]; /* of the sought words and stems, by their first byte */
    struct ftr_text key;
};

struct ftr_stand_ins *ftr_stand_ins_new(void)
{
    return ftr_alloc(1, sizeof(struct ftr_stand_ins));
}

void ftr_stand_ins_free(struct ftr_stand_ins *table)
{
    FTR_TABLE_FREE(table->words, free);
    for (size_t i = 0; i < FTR_COUNT(table->sizes); i++)
        ftr_ranks_free(&table->sizes[i]);
    ftr_text_free(&table->key);
    free(table);
}

static struct word *find(struct ftr_stand_ins *table, const char *text, size_t size)
{
    char *key = ftr_text_room(&table->key, size);
    for (size_t i = 0; i < size; i++)
        key[i] = (char)tolower((unsigned char)text[i]);
    struct word *word;
    HASH_FIND(hh, table->words, key, size, word);
    return word;
}

static struct word *obtain(struct ftr_stand_ins *table, const char *text, size_t size)
{
    struct word *word = find(table, text, size);
    if (!word) {
        word = ftr_alloc(1, sizeof *word + size + 1);
        memcpy(word->text, table->key.data, size);
        HASH_ADD_KEYPTR(hh, table->words, word->text, size, word);
    }
    return word;
}

static struct word *named(struct ftr_stand_ins *table, enum ftr_word_kind kind, const char *text,
                          size_t size)
{
    static const char *const prefixes[FTR_WORD_KINDS] = {[FTR_WORD_NAME] = "name",
                                                         [FTR_WORD_ARGUMENT] = "arg",
                                                         [FTR_WORD_USER] = "user",
                                                         [FTR_WORD_HOST] = "host"};
    struct word *word = obtain(table, text, size);
    if (*word->stand_in && word->kind >= kind)
        return word;
    unsigned number = ++table->counts[kind];
    word->kind = kind;
    /* Both ranges are reserved for tests and examples, so no real host has them. */
    if (kind == FTR_WORD_IPV4)
        (void)snprintf(word->stand_in, sizeof word->stand_in, "198.%u.%u.%u", 18 + (number >> 16),
                       number >> 8 & UCHAR_MAX, number & UCHAR_MAX);
    else if (kind == FTR_WORD_IPV6)
        (void)snprintf(word->stand_in, sizeof word->stand_in, "2001:db8::%x:%x", number >> 16,
                       number & USHRT_MAX);
    else
        (void)snprintf(word->stand_in, sizeof word->stand_in, "%s%u", prefixes[kind], number);
    return word;
}

const char *ftr_stand_in(struct ftr_stand_ins *table, enum ftr_word_kind kind, const char *word,
                         size_t size)
{
    return named(table, kind, word, size)->stand_in;
}

static void note_size(struct ftr_stand_ins *table, const struct word *word)
{
    int size = (int)word->hh.keylen;
    ftr_ranks_add(&table->sizes[(unsigned char)*word->text], size, size);
}

/* These accounts and hosts belong to nobody, and messages use the same words. */
static bool is_common(const struct word *word)
{
    if (word->kind >= FTR_WORD_USER)
        return ftr_is_word(word->text, "root user users mpi localhost");
    return word->hh.keylen < TELLING_SIZE || !word->text[strspn(word->text, "0123456789.-+,")];
}

/* A job's messages may also name hosts that left no trace. */
static void note_stem(struct ftr_stand_ins *table, const char *host, size_t size)
{
    size_t stem = size;
    while (stem && isdigit((unsigned char)host[stem - 1]))
        stem--;
    if (stem < 2 || stem == size)
        return;
    struct word *word = obtain(table, host, stem);
    word->is_stem = true;
    note_size(table, word);
}

static struct word *sought(struct ftr_stand_ins *table, enum ftr_word_kind kind, const char *text,
                           size_t size)
{
    struct word *word = named(table, kind, text, size);
    if (size && !word->is_sought && !is_common(word)) {
        word->is_sought = true;
        note_size(table, word);
    }
    return word;
}

/* A host has one stand-in with and without its domain. */
static struct word *sought_host(struct ftr_stand_ins *table, const char *text, size_t size)
{
    const char *dot = memchr(text, '.', size);
    size_t first = dot ? (size_t)(dot - text) : size;
    struct word *whole = obtain(table, text, size);
    if (whole->kind == FTR_WORD_HOST && whole->is_sought)
        return whole;
    struct word *host = sought(table, FTR_WORD_HOST, text, first);
    note_stem(table, text, first);
    if (!dot)
        return host;
    whole->kind = FTR_WORD_HOST;
    memcpy(whole->stand_in, host->stand_in, sizeof whole->stand_in);
    if (memchr(dot + 1, '.', size - first - 1))
        sought(table, FTR_WORD_NAME, dot + 1, size - first - 1);
    return sought(table, FTR_WORD_HOST, text, size);
}

const char *ftr_stand_in_everywhere(struct ftr_stand_ins *table, enum ftr_word_kind kind,
                                    const char *word, size_t size)
{
    return (kind == FTR_WORD_HOST ? sought_host(table, word, size)
                                  : sought(table, kind, word, size))
        ->stand_in;
}

static bool is_edge(const char *text, const char *at)
{
    return at == text || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)*at);
}

/* The size of "07" or "[07-12]" after a stem, or 0. */
static size_t number_size(const char *at)
{
    size_t size = *at == '[' ? 1 + strspn(at + 1, "0123456789,-") : strspn(at, "0123456789");
    if (*at == '[')
        return size > 1 && at[size] == ']' ? size + 1 : 0;
    return isalnum((unsigned char)at[size]) ? 0 : size;
}

static size_t match_size(struct ftr_stand_ins *table, enum ftr_word_kind least, const char *text,
                         const char *at, size_t size, const char **stand_in)
{
    const struct word *word = strnlen(at, size) == size ? find(table, at, size) : NULL;
    if (!word)
        return 0;
    /* "node12" is not "node1". */
    size_t number = word->is_stem && is_edge(text, at) ? number_size(at + size)
                    : word->kind == FTR_WORD_HOST && isdigit((unsigned char)at[size - 1])
                        ? strspn(at + size, "0123456789")
                        : 0;
    bool is_whole = is_edge(text, at) && is_edge(text, at + size + number);
    bool fits = word->is_sought && word->kind >= least &&
                (is_whole || (word->kind >= FTR_WORD_USER && size >= EMBEDDED_SIZE));
    if (number && (fits || word->is_stem))
        *stand_in = ftr_stand_in(table, FTR_WORD_HOST, at, size + number);
    else if (fits)
        *stand_in = word->stand_in;
    else
        return 0;
    return size + number;
}

size_t ftr_stand_in_match(struct ftr_stand_ins *table, enum ftr_word_kind least, const char *text,
                          const char *at, const char **stand_in)
{
    const struct ftr_ranks *sizes = &table->sizes[tolower((unsigned char)*at)];
    for (size_t i = sizes->count; i--;) {
        for (int size = sizes->ranges[i].last; size >= sizes->ranges[i].first; size--) {
            size_t matched = match_size(table, least, text, at, (size_t)size, stand_in);
            if (matched)
                return matched;
        }
    }
    return 0;
}
