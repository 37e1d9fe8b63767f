#include "read/variables/functions.h"

#include "base/hash.h"
#include "read/variables/answers.h"
#include "read/variables/slots.h"
#include "read/variables/types.h"
#include <dwarf.h>
#include <string.h>
#include <strings.h>

enum question {
    PASSES_ARRAY,
    TAKES_ARRAY,
    IS_IN,
};

static bool takes_array(Dwarf_Die *function, enum ftr_holds holds, uint64_t unit)
{
    FTR_EACH_CHILD (die, function) {
        const struct ftr_variable_type *type =
            dwarf_tag(&die) == DW_TAG_formal_parameter ? ftr_type_behind(&die) : NULL;
        while (type && type->holds == FTR_HOLDS_ELEMENTS)
            type = type->element;
        if (type && type->holds == holds && type->unit == unit)
            return true;
    }
    return false;
}

/* Optimised code has an entry for each call, which names the function that is called. */
static bool find_callee(Dwarf_Die *scope, uint64_t instruction, Dwarf_Die *callee, unsigned depth)
{
    FTR_EACH_CHILD (die, scope) {
        Dwarf_Attribute attribute;
        Dwarf_Addr after;
        if (dwarf_formaddr(dwarf_attr(&die, DW_AT_call_return_pc, &attribute), &after) == 0 &&
            after == instruction + 1)
            return dwarf_formref_die(dwarf_attr(&die, DW_AT_call_origin, &attribute), callee);
        if (depth < FTR_MAX_SCOPES && dwarf_haspc(&die, instruction) > 0 &&
            find_callee(&die, instruction, callee, depth + 1))
            return true;
    }
    return false;
}

bool ftr_frame_passes_array(const struct ftr_stack_frame *frame, enum ftr_holds holds,
                            uint64_t unit)
{
    if (!frame->module)
        return false;
    struct ftr_debug_info info = ftr_debug_info_lock(frame->module);
    struct ftr_scopes scopes;
    Dwarf_Die callee;
    /* MPI's own functions take arrays of counts, which say nothing of the buffer. */
    bool passes =
        ftr_functions_at(&info, frame->instruction, &scopes) &&
        find_callee(&scopes.functions[scopes.count - 1], frame->instruction, &callee, 0) &&
        strncasecmp(ftr_die_string(&callee, DW_AT_name) ?: "", "MPI_", 4) != 0 &&
        takes_array(&callee, holds, unit);
    ftr_debug_info_unlock();
    return ftr_answer_on_frame(frame, ftr_mix(ftr_mix(PASSES_ARRAY, holds), unit), passes);
}

enum ftr_answer ftr_frame_takes_array(const struct ftr_stack_frame *frame, enum ftr_holds holds,
                                      uint64_t unit)
{
    if (!frame->module)
        return FTR_UNKNOWN;
    struct ftr_debug_info info = ftr_debug_info_lock(frame->module);
    struct ftr_scopes scopes;
    enum ftr_answer answer =
        ftr_functions_at(&info, frame->instruction, &scopes) ? FTR_NO : FTR_UNKNOWN;
    for (size_t i = 0; answer == FTR_NO && i < scopes.count; i++)
        if (takes_array(&scopes.functions[i], holds, unit))
            answer = FTR_YES;
    ftr_debug_info_unlock();
    return (enum ftr_answer)ftr_answer_on_frame(frame, ftr_mix(ftr_mix(TAKES_ARRAY, holds), unit),
                                                answer);
}

enum ftr_answer ftr_frame_is_in(const struct ftr_stack_frame *frame, const char *function)
{
    if (!frame->module)
        return FTR_UNKNOWN;
    struct ftr_debug_info info = ftr_debug_info_lock(frame->module);
    struct ftr_scopes scopes;
    enum ftr_answer answer =
        ftr_functions_at(&info, frame->instruction, &scopes) ? FTR_NO : FTR_UNKNOWN;
    for (size_t i = 0; answer == FTR_NO && i < scopes.count; i++)
        if (strcmp(ftr_die_string(&scopes.functions[i], DW_AT_name) ?: "", function) == 0)
            answer = FTR_YES;
    ftr_debug_info_unlock();
    return (enum ftr_answer)ftr_answer_on_frame(frame, ftr_hash(IS_IN, function, strlen(function)),
                                                answer);
}
