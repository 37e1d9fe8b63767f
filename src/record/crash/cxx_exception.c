/* The structures here are those of the Itanium C++ ABI. */
#include "record/crash/cxx_exception.h"

#include "record/loader/loaded.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BASES = 64,
    BASE_IS_VIRTUAL = 1,
    BASE_OFFSET_SHIFT = 8,
    UNWIND_HEADER_SIZE = 32,
    SLOT_OF_WHAT = 2, /* after the two destructors */
};

struct type_info {
    const struct type_info *const *table; /* the type of this type_info is just before it */
    const char *name;
    union {
        const struct type_info *only_base;
        struct {
            unsigned flags, base_count;
        };
    };
    struct {
        const struct type_info *type;
        long offset_and_flags;
    } bases[];
};

struct subobject {
    const struct type_info *type;
    const char *address;
};

bool ftr_cxx_is_terminating(const struct ftr_backtrace *trace)
{
    /* An exception that meets `noexcept` ends the process from inside the unwinder. */
    static const char *const names[] = {"_ZSt9terminatev", "__gxx_personality_v0",
                                        "_Unwind_RaiseException", "_Unwind_Resume"};
    for (size_t i = 0; i < trace->count; i++) {
        const char *call = (const char *)trace->frames[i].code - 1;
        const char *name = ftr_export_holding(ftr_exports_around(call), call);
        for (size_t each = 0; name && each < FTR_COUNT(names); each++)
            if (strcmp(name, names[each]) == 0)
                return true;
    }
    return false;
}

/* The object follows the unwinder's header, whose first word names the library. The word differs
 * for an exception that std::rethrow_exception() threw, which points to the object. */
static const char *thrown_object(const char *header)
{
    static const struct {
        uint64_t name;
        size_t unwind_header, first_object;
    } libraries[] = {
        {0x474e5543432b2b00, 80, 0}, /* GNUCC++ */
        {0x434c4e47432b2b00, 96, 8}, /* CLNGC++ */
    };
    for (size_t i = 0; i < FTR_COUNT(libraries); i++) {
        const char *unwind_header = header + libraries[i].unwind_header;
        uint64_t name = *(const uint64_t *)unwind_header;
        if (name == libraries[i].name)
            return unwind_header + UNWIND_HEADER_SIZE;
        if (name == libraries[i].name + 1)
            return *(const char *const *)(header + libraries[i].first_object);
    }
    return NULL;
}

static const char *as_std_exception(struct subobject whole)
{
    struct subobject left[MAX_BASES] = {whole};
    for (size_t count = 1; count;) {
        struct subobject each = left[--count];
        const char *kind = each.type->table[-1]->name;
        if (strcmp(each.type->name, "St9exception") == 0)
            return each.address;
        if (strcmp(kind, "N10__cxxabiv120__si_class_type_infoE") == 0)
            left[count++] = (struct subobject){each.type->only_base, each.address};
        if (strcmp(kind, "N10__cxxabiv121__vmi_class_type_infoE") != 0)
            continue;
        for (unsigned i = 0; i < each.type->base_count && count < MAX_BASES; i++) {
            long flags = each.type->bases[i].offset_and_flags, offset = flags >> BASE_OFFSET_SHIFT;
            if (flags & BASE_IS_VIRTUAL)
                offset = *(const long *)(*(const char *const *)each.address + offset);
            left[count++] = (struct subobject){each.type->bases[i].type, each.address + offset};
        }
    }
    return NULL;
}

static const char *text_of(struct subobject thrown)
{
    if (strcmp(thrown.type->name, "PKc") == 0)
        return *(const char *const *)thrown.address;
    const char *base = as_std_exception(thrown);
    typedef const char *method(const void *self);
    return base ? (*(method *const *const *)base)[SLOT_OF_WHAT](base) : NULL;
}

void ftr_cxx_exception_read(void *exception)
{
    struct ftr_cxx_exception *out = exception;
    const char *const *(*globals)(void) = ftr_export_anywhere("__cxa_get_globals");
    const struct type_info *(*type_of)(void) = ftr_export_anywhere("__cxa_current_exception_type");
    char *(*demangle)(const char *, char *, size_t *, int *) =
        ftr_export_anywhere("__cxa_demangle");
    const char *header = globals && type_of ? *globals() : NULL;
    const char *object = header ? thrown_object(header) : NULL;
    if (!object)
        return;
    struct subobject thrown = {type_of(), object};
    const char *name = thrown.type->name + (thrown.type->name[0] == '*'); /* marks a local type */
    snprintf(out->type, sizeof out->type, "%s", name);
    char *plain = demangle ? demangle(name, NULL, NULL, NULL) : NULL;
    if (plain)
        snprintf(out->type, sizeof out->type, "%s", plain);
    free(plain);
    const char *text = text_of(thrown);
    snprintf(out->message, sizeof out->message, "%.*s", (int)sizeof out->message - 1,
             text ? text : "");
}
