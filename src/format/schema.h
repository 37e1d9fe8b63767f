/* Descriptors of types and functions. Wrappers define them, the journal stores those that were
 * used, and the reader rebuilds them. The numbers in these enums are part of the format. */
#pragma once

#include "base/varint.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A word with no value: an argument that is not significant, or an output of a failed call. Unlike
 * 0, -1 or the top bit, no real tag or key is likely to have this pattern. */
#define FTR_ABSENT UINT64_C(0xa5b5e47ab5e47a5b)

/* How a 64-bit word is shown. A word that equals one of its type's constants shows as that name. */
enum ftr_class {
    FTR_CLASS_INT = 1, /* sign-extended to 64 bits */
    FTR_CLASS_UINT,
    FTR_CLASS_HEX,
    FTR_CLASS_BOOL,
    FTR_CLASS_REAL,     /* the bits of a double */
    FTR_CLASS_FLAGS,    /* a list of the constants whose bits are all set, then the rest in hex */
    FTR_CLASS_HANDLE,   /* the type's name and a serial number, as in comm1 */
    FTR_CLASS_VERSION,  /* major << 16 | minor */
    FTR_CLASS_LABEL,    /* a string that the journal stores once */
    FTR_CLASS_SITE,     /* a call site's number, shown as file:line */
    FTR_CLASS_CODE,     /* a code address; an array of them is a backtrace */
    FTR_CLASS_TIME,     /* a clock reading, shown as nanoseconds since `start` */
    FTR_CLASS_DURATION, /* clock ticks, shown as nanoseconds */
    FTR_CLASS_STRUCT,   /* one word for each of the type's fields; only inside values */
    FTR_CLASS_LIMIT
};

struct ftr_constant {
    const char *name;
    uint64_t value;
};

struct ftr_type {
    const char *name;
    enum ftr_class class;
    uint32_t number; /* in the journal; 0 until first used */
    const struct ftr_constant *constants;
    uint32_t constant_count;
    const struct ftr_field *fields; /* of a struct: names and word types */
    uint32_t field_count;
};

enum ftr_field_flag {
    FTR_FIELD_EXIT = 1,   /* captured after the call, not before */
    FTR_FIELD_KEY = 2,    /* shown beside `args`, not in it, and left out when absent */
    FTR_FIELD_HIDDEN = 4, /* for analyses; not shown */
};

struct ftr_field {
    const char *name;
    struct ftr_type *type; /* NULL: not a word but a value, which describes itself */
    uint8_t flags;
    const char *use; /* what it means to analyses, as words parted by spaces; may be NULL */
    uint8_t index;   /* among the words, or the values, of its phase; set by the reader */
};

enum ftr_trait {
    FTR_POLLS = 1,        /* may be fruitless, and fruitless repeats are folded */
    FTR_QUERY = 2,        /* local and without effect, so it does not interrupt a polling loop */
    FTR_ENTRY_VALUES = 4, /* has value fields that are captured before the call */
    FTR_EXIT_VALUES = 8,  /* has value fields that are captured after it */
    FTR_TELLS_TIME = 16,  /* a query whose repeats are folded although their results differ */
};

enum {
    FTR_MAX_WORDS = 24, /* in each phase of a call, and in a struct */
    FTR_MAX_FIELDS = 64,
    FTR_NAME_MAX = 96,
};

struct ftr_function {
    const char *name;
    const char *roles;              /* what it does, as words parted by spaces: docs/roles.md */
    const struct ftr_field *fields; /* in the order shown; `ret` is a key, and comes last */
    uint8_t field_count, entry_words, exit_words, traits;
    uint32_t number; /* from 1 within one journal, to index caches; set by the reader */
};

/* A type with no constants for each class of word; its number is its class. */
extern struct ftr_type ftr_plain_types[FTR_CLASS_STRUCT];
#define FTR_TYPE(class) (&ftr_plain_types[FTR_CLASS_##class])

static inline bool ftr_field_is_argument(const struct ftr_field *field)
{
    return !(field->flags & (FTR_FIELD_KEY | FTR_FIELD_HIDDEN));
}

const char *ftr_constant_name(const struct ftr_type *type, uint64_t word); /* or NULL */
bool ftr_constant_value(const struct ftr_type *type, const char *name, uint64_t *word);
bool ftr_has_word(const char *words, const char *word);      /* for roles and uses */
bool ftr_has_prefix_of(const char *words, const char *text); /* a word that `text` starts with */
const struct ftr_field *ftr_field_named(const struct ftr_function *function, const char *name);
const struct ftr_field *ftr_field_used_as(const struct ftr_function *function, const char *use);

/* Inside values a word is a varint of this, which keeps FTR_ABSENT and small numbers short. */
FTR_INLINE uint64_t ftr_word_pack(uint64_t word)
{
    if (FTR_LIKELY(word >> 62 == 0))
        return 2 * word + 1;
    uint64_t packed = ftr_zigzag(word);
    return packed == ftr_zigzag(FTR_ABSENT) ? 0 : packed + (packed < ftr_zigzag(FTR_ABSENT));
}

FTR_INLINE uint64_t ftr_word_unpack(uint64_t packed)
{
    if (FTR_LIKELY(packed & 1 && packed >> 63 == 0))
        return packed >> 1;
    return packed ? ftr_unzigzag(packed - (packed <= ftr_zigzag(FTR_ABSENT))) : FTR_ABSENT;
}
