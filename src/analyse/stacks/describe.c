/* The groups as data and in words. */
#include "analyse/stacks/tree.h"

#include "analyse/findings/phrases.h"
#include "read/render/entry.h"
#include "read/render/render.h"

enum {
    MAX_RANGES = 16,
    MAX_UNRANKED = 3,
    MAX_LISTED = 1 << 24, /* ranks of one range; a damaged journal may claim any size */
};

static void emit_members(const struct ftr_members *members, struct ftr_emitter *emitter)
{
    ftr_emit_key(emitter, "ranks");
    ftr_emit_list(emitter, FTR_FLOW);
    for (size_t i = 0; i < members->ranks.count; i++) {
        int64_t first = members->ranks.ranges[i].first, last = members->ranks.ranges[i].last;
        for (int64_t rank = first; rank <= last && rank - first < MAX_LISTED; rank++)
            ftr_emit_int(emitter, rank);
    }
    ftr_emit_end(emitter);
    if (members->world)
        ftr_entry_int(emitter, "world", members->world);
    if (!members->unranked_count)
        return;
    ftr_entry_list(emitter, "processes");
    for (size_t i = 0; i < members->unranked_count; i++) {
        ftr_emit_map(emitter, FTR_FLOW);
        ftr_entry_string(emitter, "host", members->unranked[i]->host);
        ftr_entry_int(emitter, "pid", members->unranked[i]->pid);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

static void emit_seconds(struct ftr_emitter *emitter, const char *key, int64_t nanoseconds)
{
    int64_t milliseconds = nanoseconds / 1000000;
    if (nanoseconds > 0) {
        ftr_emit_key(emitter, key);
        ftr_emit_real(emitter, (double)milliseconds / 1000);
    }
}

void ftr_stack_tree_emit(const struct ftr_stack_tree *stacks, struct ftr_emitter *emitter)
{
    ftr_emit_list(emitter, FTR_BLOCK);
    for (size_t i = 0; i < stacks->count; i++) {
        const struct ftr_whereabouts *place = &stacks->groups[i]->place;
        ftr_emit_map(emitter, FTR_BLOCK);
        emit_members(&stacks->groups[i]->members, emitter);
        ftr_entry_string(emitter, "state", ftr_rank_state_name(place->state));
        ftr_entry_string(emitter, "call", place->call);
        ftr_entry_string(emitter, "ending", place->ending[0] ? place->ending : NULL);
        emit_seconds(emitter, "seconds", place->duration);
        emit_seconds(emitter, "age", place->age);
        ftr_emit_key(emitter, "backtrace");
        ftr_render_frames(emitter, place->after ? &(struct ftr_frames){0} : &place->frames,
                          FTR_BLOCK);
        if (place->after) {
            ftr_entry_map(emitter, "after");
            ftr_entry_string(emitter, "call", place->after);
            ftr_emit_key(emitter, "backtrace");
            ftr_render_frames(emitter, &place->frames, FTR_BLOCK);
            ftr_emit_end(emitter);
        }
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

void ftr_members_describe(struct ftr_text *out, const struct ftr_members *members)
{
    uint64_t ranks = ftr_ranks_size(&members->ranks);
    if (ranks) {
        ftr_text_put(out, ranks == 1 ? "rank " : "ranks ");
        ftr_ranks_print(out, &members->ranks, MAX_RANGES);
    }
    if (ranks && members->world)
        ftr_text_printf(out, " of world %d", members->world);
    for (size_t i = 0; i < members->unranked_count && i < MAX_UNRANKED; i++)
        ftr_text_printf(out, "%spid %d on %s", ranks || i ? ", " : "", members->unranked[i]->pid,
                        ftr_phrase_text(members->unranked[i]->host));
    if (members->unranked_count > MAX_UNRANKED)
        ftr_text_printf(out, " and %zu more", members->unranked_count - MAX_UNRANKED);
}

static void describe_state(struct ftr_text *out, const struct ftr_whereabouts *place)
{
    const char *call = ftr_phrase_text(place->call ? place->call : place->sleeps_in);
    if (place->state == FTR_RANK_CALLING)
        ftr_text_printf(out, "in %s", call);
    else if (place->state == FTR_RANK_POLLING)
        ftr_text_printf(out, "polling %s", call);
    else if (place->state == FTR_RANK_OUTSIDE)
        ftr_text_put(out, place->after ? "somewhere" : "in no traced call");
    else
        ftr_text_printf(out, "%s%s%s%s", ftr_rank_state_name(place->state),
                        place->state == FTR_RANK_WAITING ? " for a lock or a thread" : "",
                        *call ? " in " : "", call);
    if (place->in_worker)
        ftr_text_put(out, ", on a worker thread");
    if (place->after)
        ftr_text_printf(out, " after %s", ftr_phrase_text(place->after));
}

void ftr_stack_group_describe(struct ftr_text *out, const struct ftr_stack_group *group)
{
    const struct ftr_whereabouts *place = &group->place;
    describe_state(out, place);
    if (place->duration > 0) {
        ftr_text_put(out, place->call ? " for " : ", with no call for ");
        /* Ranks seldom arrive together, so only a wide spread is worth the words. */
        if (group->shortest < place->duration / 2 && place->duration > 2 * INT64_C(1000000000))
            ftr_text_printf(out, "%s to ", ftr_phrase_duration(group->shortest));
        ftr_text_put(out, ftr_phrase_duration(place->duration));
    }
    if (place->age)
        ftr_text_printf(out, " (seen here %s %s)", ftr_phrase_duration(place->age),
                        place->ending[0] ? "before the end" : "ago");
    if (place->ending[0] && place->state != FTR_RANK_FINISHED)
        ftr_text_printf(out, "%s%s", place->state <= FTR_RANK_EXITED ? ": " : "; then ",
                        ftr_phrase_text(place->ending));
}
