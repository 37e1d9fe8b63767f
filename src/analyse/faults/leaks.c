/* leak: handles that were never freed, by the line that made them. The recorder counts them at
 * exit, so filters and gaps do not matter. */
#include "analyse/faults/faults.h"

enum {
    MANY = 10 /* from one line of one process: that looks like a loop */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap findings;
};

static const struct {
    const char *kind, *noun;
} nouns[] = {
    {"comm", "communicator"},        {"win", "window"},
    {"op", "reduction operation"},   {"info", "info object"},
    {"errhandler", "error handler"},
};

static const char *noun_for(struct ftr_value kind)
{
    for (size_t index = 0; index < FTR_COUNT(nouns); index++)
        if (ftr_value_is(kind, nouns[index].kind))
            return nouns[index].noun;
    return ftr_say_value(kind);
}

static void see_event(void *self, struct ftr_party *party, const struct ftr_item *event)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    if (!ftr_item_is_event(event, "leak") || fate->failure ||
        (fate->has_world && !fate->finalize.function && !ftr_party_is_partial(party)))
        return;
    uint64_t site = ftr_key_word(event->body, "at");
    int64_t count = ftr_key_int(event->body, "count", 0);
    struct ftr_value kind = ftr_value_get(event->body, "kind");
    const struct ftr_moment maker = {.function = ftr_reader_site_function(party->reader, site),
                                     .site = (uint32_t)site,
                                     .entry = event->t};
    if (!maker.function || count <= 0)
        return;

    /* Where the trace shows them, other checks say more of these. */
    bool is_active = ftr_value_is(kind, "message") ||
                     (ftr_value_is(kind, "request") &&
                      !(ftr_shape_of(party, maker.function)->roles & FTR_ROLE(persistent)));
    if (is_active && !ftr_party_is_partial(party))
        return;
    bool must_be_freed = is_active || ftr_value_is(kind, "file");
    struct ftr_finding *finding =
        ftr_report_call(diagnosis, "leak", must_be_freed || count >= MANY ? FTR_WARNING : FTR_NOTE,
                        FTR_FAULT, party, &maker, ftr_text_key(noun_for(kind)));
    if (finding->count == 1)
        ftr_finding_line(finding, "%s never %s %s made by %s", ftr_say_party(party),
                         is_active                    ? "completed"
                         : ftr_value_is(kind, "file") ? "closed"
                                                      : "freed",
                         ftr_say_count((uint64_t)count, noun_for(kind)),
                         ftr_say_call(party, &maker));
    finding->tell_count = false;
    ftr_intmap_put(&((struct state *)self)->findings, finding->serial, finding);
}

static void conclude(void *self)
{
    struct ftr_intmap *findings = &((struct state *)self)->findings;
    struct ftr_finding *finding;
    for (uint32_t at = 0; (finding = ftr_intmap_next(findings, &at));)
        if (finding->count > 1)
            ftr_finding_line(finding, "that line leaks on %s",
                             ftr_say_ranks(finding->ranks, finding->rank_count));
    ftr_intmap_clear(findings, NULL);
}

FTR_CHECK(leaks) = {
    .size = sizeof(struct state),
    .watch = {.event = see_event},
    .conclude = conclude,
};
