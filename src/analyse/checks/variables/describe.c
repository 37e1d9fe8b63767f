#include "analyse/checks/variables/describe.h"

#include "read/symbols/file_names.h"

void ftr_tell_declaration(struct ftr_finding *finding, const struct ftr_declaration *declared)
{
    ftr_finding_line(finding, "`%s` is %s, of %s", ftr_phrase_text(declared->name),
                     ftr_phrase_text(declared->type->name),
                     ftr_phrase_count(declared->type->size, "byte"));
    if (!declared->file || !declared->line)
        return;
    ftr_finding_add(finding, ", declared");
    if (declared->function)
        ftr_finding_add(finding, " in %s", ftr_phrase_text(declared->function));
    ftr_finding_add(finding, " at %s:%u", ftr_phrase_text(ftr_file_name(declared->file)),
                    declared->line);
}

/* "cells.mass": the members down to the number at an offset. */
static const char *phrase_member(const struct ftr_declaration *declared, uint64_t offset)
{
    struct ftr_text name = {0};
    ftr_text_put(&name, declared->name);
    const struct ftr_member *member;
    for (const struct ftr_variable_type *type = ftr_innermost_element(declared->type);
         type->holds == FTR_HOLDS_MEMBERS && (member = ftr_member_at(type, offset %= type->size));
         type = ftr_innermost_element(member->type)) {
        offset -= member->offset;
        if (member->name && member->name[0] != '_') /* as inside std::array */
            ftr_text_printf(&name, "%s%s", declared->is_fortran ? "%" : ".", member->name);
    }
    const char *phrase = ftr_phrase_text(ftr_text_string(&name));
    ftr_text_free(&name);
    return phrase;
}

static void tell_misfit(struct ftr_finding *finding, const struct ftr_variable_fault *fault)
{
    const struct ftr_verdict *verdict = &fault->verdict;
    const struct ftr_misfit *misfit = &verdict->misfit;
    const char *member = phrase_member(verdict->variable.declared, misfit->offset);
    const char *found = ftr_phrase_text(misfit->found->name);
    ftr_finding_line(finding, "%s used ", ftr_phrase_task(fault->task));
    if (misfit->is_split)
        ftr_finding_add(finding, "a datatype that covers only part of `%s`, which holds %s", member,
                        found);
    else
        ftr_finding_add(finding, "%s%s for `%s`, which holds %s",
                        fault->region.type->predefined ? "" : "a datatype with ",
                        ftr_phrase_text(misfit->basic), member, found);
    ftr_finding_add(finding, ", in %s", ftr_finding_call(finding, fault->task, fault->call.site));
    if (misfit->offset)
        ftr_finding_line(finding, "the two first differ at byte %" PRIu64 " of the variable",
                         misfit->offset);
    if (verdict->beyond)
        ftr_finding_line(finding, "the buffer also runs %s past the end of the variable",
                         ftr_phrase_count(verdict->beyond, "byte"));
}

static void tell_overrun(struct ftr_finding *finding, const struct ftr_variable_fault *fault)
{
    const struct ftr_variable *variable = &fault->verdict.variable;
    const struct ftr_region *region = &fault->region;
    struct ftr_payload payload = {region->address, region->bytes / region->type->size,
                                  region->bytes, region->type};
    bool is_shared = variable->limit != variable->start + variable->declared->type->size;
    ftr_finding_line(
        finding, "%s gave %s %s that runs %s past the end of %s`%s`", ftr_phrase_task(fault->task),
        ftr_finding_call(finding, fault->task, fault->call.site), ftr_phrase_side(fault->side),
        ftr_phrase_count(fault->verdict.beyond, "byte"), is_shared ? "the storage that holds " : "",
        ftr_phrase_text(variable->declared->name));
    ftr_finding_line(finding, "the call takes %s",
                     region->type->run_count ? ftr_phrase_payload(&payload)
                                             : ftr_phrase_count((uint64_t)region->bytes, "byte"));
    if (fault->verdict.offset)
        ftr_finding_add(finding, " from byte %" PRIu64 " of the variable", fault->verdict.offset);
}

void ftr_report_variable_fault(struct ftr_diagnosis *diagnosis,
                               const struct ftr_variable_fault *fault)
{
    const struct ftr_verdict *verdict = &fault->verdict;
    bool misfits = verdict->misfit.found;
    bool is_sure = misfits ? !verdict->doubt : !fault->is_only_room;
    bool explains = verdict->beyond && is_sure && ftr_failed_by_itself(diagnosis, fault->task);
    struct ftr_finding *finding =
        ftr_report_call(diagnosis, misfits ? "buffer-type" : "buffer-bounds",
                        is_sure ? FTR_ERROR : FTR_WARNING, explains ? FTR_CAUSE : FTR_FAULT,
                        fault->task, &fault->call, ftr_text_key(verdict->variable.declared->name));
    bool is_new = finding->count == 1;
    finding->count += fault->count - 1;
    if (!is_new)
        return;
    (misfits ? tell_misfit : tell_overrun)(finding, fault);
    ftr_tell_declaration(finding, verdict->variable.declared);
    if (!is_sure)
        ftr_finding_line(
            finding, !misfits ? "no message was seen to reach past it, but a longer one would"
                     : verdict->doubt == FTR_SENT_WHOLE
                         ? "the count covers the variable exactly; if that is meant, use MPI_BYTE"
                         : "it went through code without debug information, which may use it as "
                           "work space");
}
