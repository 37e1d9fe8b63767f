/* setup: what --check was asked to watch and could not. */
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"

static const struct part {
    const char *name, *what, *missed;
} parts[] = {
    {"accesses", "loads and stores were not checked",
     "accesses to receive buffers and to windows go unseen, and a checksum gives no line"},
    {"contents", "send buffers were not checked",
     "a store to a buffer that is being sent goes unseen"},
    {"heap", "the heap was not checked",
     "a buffer past the end of its allocation, or in freed memory, goes unseen"},
};

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (!ftr_item_is_event(event, "unchecked"))
        return;
    for (const struct part *part = parts; part < parts + FTR_COUNT(parts); part++) {
        if (!ftr_value_is(ftr_value_get(event->body, "part"), part->name))
            continue;
        struct ftr_finding *finding = ftr_report(ftr_diagnosis_in(self), "setup", FTR_NOTE,
                                                 FTR_CONSEQUENCE, ftr_text_key(part->what));
        ftr_finding_blame(finding, task);
        if (finding->count > 1)
            return;
        ftr_finding_line(finding, "%s: %s", part->what, ftr_phrase_key(event, "message"));
        ftr_finding_line(finding, "%s", part->missed);
    }
}

const struct ftr_check ftr_check_unchecked = {.watch = {.event = see_event}};
