/* The type of a variable, as far as it says what each byte holds. Types last as long as the
 * process.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum ftr_holds {
    FTR_HOLDS_ANYTHING, /* characters, unions, and whatever the debug information leaves open */
    FTR_HOLDS_INTEGER,  /* also truth values, enumerations and pointers */
    FTR_HOLDS_REAL,     /* also the two halves of a complex number */
    FTR_HOLDS_ELEMENTS,
    FTR_HOLDS_MEMBERS,
};

struct ftr_variable_type {
    enum ftr_holds holds;
    const char *name; /* "double[4][2]"; the program's text */
    uint64_t size;    /* 0 if it is not known */
    uint64_t unit;    /* the size of an integer or a real */
    bool is_open;     /* it ends in an array that may be longer than declared */
    const struct ftr_variable_type *element;
    struct ftr_member {
        const char *name; /* NULL for a base class or an anonymous member */
        uint64_t offset;
        const struct ftr_variable_type *type;
    } * members; /* by offset */
    size_t member_count;
};
