#include "read/variables/types.h"

#include "base/intmap.h"
#include "base/text.h"
#include <dwarf.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_DEPTH = 48
};

static const struct ftr_variable_type unknown = {.name = "an unknown type"};
static struct ftr_intmap known;

static const struct ftr_variable_type *type_of(Dwarf_Die *die, unsigned depth);

static bool find_type(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type);
}

bool ftr_is_fortran(Dwarf_Die *die)
{
    Dwarf_Die unit;
    int language = dwarf_diecu(die, &unit, NULL, NULL) ? dwarf_srclang(&unit) : -1;
    return language == DW_LANG_Fortran77 || language == DW_LANG_Fortran90 ||
           language == DW_LANG_Fortran95 || language == DW_LANG_Fortran03 ||
           language == DW_LANG_Fortran08;
}

/* An allocatable or pointer array of Fortran is a descriptor, and its data lie elsewhere. */
static uint64_t size_of(Dwarf_Die *type)
{
    Dwarf_Die bare;
    Dwarf_Word size;
    return dwarf_peel_type(type, &bare) == 0 && !dwarf_hasattr(&bare, DW_AT_data_location) &&
                   dwarf_aggregate_size(&bare, &size) == 0 && size < UINT64_C(1) << 47
               ? size
               : 0;
}

uint64_t ftr_size_of_die(Dwarf_Die *die)
{
    Dwarf_Die type;
    return find_type(die, &type) ? size_of(&type) : 0;
}

static void read_number(struct ftr_variable_type *type, Dwarf_Die *die)
{
    Dwarf_Word encoding = ftr_die_number(die, DW_AT_encoding);
    type->unit = encoding == DW_ATE_complex_float ? type->size / 2 : type->size;
    if (encoding == DW_ATE_float || encoding == DW_ATE_complex_float)
        type->holds = FTR_HOLDS_REAL;
    else if (encoding == DW_ATE_boolean ||
             (type->size > 1 && (encoding == DW_ATE_signed || encoding == DW_ATE_unsigned)))
        type->holds = FTR_HOLDS_INTEGER;
}

static char *array_name(Dwarf_Die *die, const struct ftr_variable_type *element)
{
    bool is_fortran = ftr_is_fortran(die);
    struct ftr_text name = {0};
    ftr_text_put(&name, element->name);
    const char *before = is_fortran ? " array(" : "[";
    FTR_EACH_CHILD (range, die) {
        Dwarf_Word first = dwarf_hasattr(&range, DW_AT_lower_bound)
                               ? ftr_die_number(&range, DW_AT_lower_bound)
                               : is_fortran;
        Dwarf_Word count = dwarf_hasattr(&range, DW_AT_upper_bound)
                               ? ftr_die_number(&range, DW_AT_upper_bound) - first + 1
                               : ftr_die_number(&range, DW_AT_count);
        ftr_text_printf(&name, "%s%" PRIu64, before, count);
        before = is_fortran ? "," : "][";
    }
    ftr_text_put(&name, is_fortran ? ")" : "]");
    ftr_text_string(&name);
    return name.data;
}

static void read_array(struct ftr_variable_type *type, Dwarf_Die *die, unsigned depth)
{
    type->element = type_of(die, depth + 1);
    type->is_open = !type->size && !dwarf_hasattr(die, DW_AT_data_location);
    if (!type->name)
        type->name = array_name(die, type->element);
    /* The lanes of a SIMD vector are whatever the last instruction made of them. */
    if (type->element->size && !dwarf_hasattr(die, DW_AT_GNU_vector))
        type->holds = FTR_HOLDS_ELEMENTS;
}

/* False for a virtual base, whose place only the running program knows. */
static bool find_offset(Dwarf_Die *member, Dwarf_Word *offset)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *steps;
    size_t count;
    *offset = 0;
    if (!dwarf_attr(member, DW_AT_data_member_location, &attribute))
        return true;
    if (dwarf_getlocation(&attribute, &steps, &count) != 0 || count != 1 ||
        steps->atom != DW_OP_plus_uconst)
        return false;
    *offset = steps->number;
    return true;
}

static int by_offset(const void *left, const void *right)
{
    const struct ftr_member *one = left, *other = right;
    return (one->offset > other->offset) - (one->offset < other->offset);
}

/* What is left out here counts as padding, of which nothing is claimed. */
static void read_members(struct ftr_variable_type *type, Dwarf_Die *die, unsigned depth)
{
    size_t capacity = 0;
    type->holds = FTR_HOLDS_MEMBERS;
    FTR_EACH_CHILD (child, die) {
        int tag = dwarf_tag(&child);
        Dwarf_Word offset;
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
            dwarf_hasattr(&child, DW_AT_declaration) || dwarf_hasattr(&child, DW_AT_bit_size) ||
            !find_offset(&child, &offset))
            continue;
        const struct ftr_variable_type *own = type_of(&child, depth + 1);
        type->is_open = own->is_open;
        if (!own->size || (own->holds == FTR_HOLDS_MEMBERS && !own->member_count))
            continue;
        const char *name = dwarf_diename(&child);
        FTR_RESERVE(type->members, capacity, type->member_count + 1);
        type->members[type->member_count++] =
            (struct ftr_member){name ? ftr_strdup(name) : NULL, offset, own};
    }
    if (type->member_count)
        qsort(type->members, type->member_count, sizeof *type->members, by_offset);
}

static void read_type(struct ftr_variable_type *type, Dwarf_Die *die, unsigned depth)
{
    const char *otherwise = unknown.name;
    switch (dwarf_tag(die)) {
    case DW_TAG_base_type:
        read_number(type, die);
        break;
    case DW_TAG_pointer_type:
    case DW_TAG_enumeration_type:
        otherwise = dwarf_tag(die) == DW_TAG_pointer_type ? "a pointer" : "an enum";
        type->holds = type->size > 1 ? FTR_HOLDS_INTEGER : FTR_HOLDS_ANYTHING;
        type->unit = type->size;
        break;
    case DW_TAG_array_type:
        read_array(type, die, depth);
        break;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
        otherwise = "a struct";
        read_members(type, die, depth);
        break;
    case DW_TAG_union_type:
        otherwise = "a union";
        break;
    case DW_TAG_string_type:
        otherwise = "character";
        break;
    default:
        break;
    }
    if (!type->name)
        type->name = otherwise;
    if (!type->size)
        type->holds = FTR_HOLDS_ANYTHING;
}

static const struct ftr_variable_type *type_of(Dwarf_Die *die, unsigned depth)
{
    Dwarf_Die declared, bare;
    if (depth > MAX_DEPTH || !find_type(die, &declared) || dwarf_peel_type(&declared, &bare) != 0)
        return &unknown;
    /* Offsets repeat in type units and in the file that dwz shares; mapped addresses do not. */
    uint64_t key = (uintptr_t)declared.addr;
    struct ftr_variable_type *type = ftr_intmap_get(&known, key);
    if (type)
        return type;
    type = ftr_alloc(1, sizeof *type);
    type->size = size_of(&bare);
    const char *name = dwarf_diename(&declared) ?: dwarf_diename(&bare);
    type->name = name ? ftr_strdup(name) : NULL;
    read_type(type, &bare, depth);
    ftr_intmap_put(&known, key, type);
    return type;
}

const struct ftr_variable_type *ftr_type_of_die(Dwarf_Die *die)
{
    return type_of(die, 0);
}

const struct ftr_variable_type *ftr_type_behind(Dwarf_Die *die)
{
    Dwarf_Die type;
    if (!find_type(die, &type) || dwarf_peel_type(&type, &type) != 0 ||
        (dwarf_tag(&type) != DW_TAG_pointer_type && dwarf_tag(&type) != DW_TAG_array_type))
        return NULL;
    return type_of(&type, 0);
}
