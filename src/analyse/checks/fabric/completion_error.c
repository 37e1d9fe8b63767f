/* completion-error: an operation or a connection failed, and its queue said so. */
#include "analyse/checks/fabric/calls.h"
#include "base/table.h"
#include <inttypes.h>

struct failure {
    struct {
        uint64_t task, site, err;
    } key;
    struct ftr_item *first; /* the call that read it */
    uint64_t count;
    UT_hash_handle hh;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct failure *failures;
    bool *has_cancelled; /* by task: it has cancelled or closed something */
};

/* Answers to fi_cancel and FI_PEEK, and news of an unknown sender, come as errors too. */
static const char ROUTINE[] = "FI_ECANCELED FI_ENOMSG FI_EADDRNOTAVAIL";
/* These are what a process sees when its peer has died. */
static const char LOST_PEER[] =
    "FI_ECONNRESET FI_ECONNABORTED FI_ECONNREFUSED FI_ENOTCONN FI_ESHUTDOWN FI_EIO FI_ECANCELED";

static struct ftr_value first_entry(const struct ftr_item *call)
{
    struct ftr_value entries = ftr_call_value(call, "entries");
    struct ftr_value entry = {0};
    return ftr_value_next(&entries, NULL, &entry) ? entry : (struct ftr_value){0};
}

static void begin(void *self)
{
    struct state *state = self;
    state->has_cancelled = ftr_per_task(state->diagnosis, sizeof *state->has_cancelled);
}

/* tcp cancels a read or a write that its target refuses. Receives are also cancelled when their
 * peer shuts down in good order. */
static bool was_cancelled_unasked(const struct state *state, const struct ftr_task *task,
                                  struct ftr_value entry)
{
    const struct ftr_function *poster = ftr_reader_site_function(
        task->reader, (uint64_t)ftr_value_int(ftr_value_get(entry, "posted_at"), 0));
    return ftr_value_is(ftr_value_get(entry, "err"), "FI_ECANCELED") && poster &&
           (strstr(poster->roles, "fi-rma") || strstr(poster->roles, "fi-atomic")) &&
           !state->has_cancelled[task->index] && !ftr_task_is_partial(task);
}

static void see_fabric(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    const char *roles = call->function->roles;
    if (call->fruitless)
        return;
    bool *cancelled = &state->has_cancelled[task->index];
    *cancelled = *cancelled || strstr(roles, "fi-cancel") || strstr(roles, "fi-close");
    if (!strstr(roles, "fi-errors"))
        return;
    struct ftr_value entry = first_entry(call);
    struct ftr_value err = ftr_value_get(entry, "err");
    if (err.tag != FTR_VALUE_WORD || (ftr_has_word(ROUTINE, ftr_phrase_value(err)) &&
                                      !was_cancelled_unasked(state, task, entry)))
        return;
    uint64_t key[] = {task->index,
                      (uint64_t)ftr_value_int(ftr_value_get(entry, "posted_at"), call->site),
                      err.word};
    struct failure *failure;
    HASH_FIND(hh, state->failures, key, sizeof key, failure);
    if (!failure) {
        failure = ftr_alloc(1, sizeof *failure);
        memcpy(&failure->key, key, sizeof key);
        failure->first = ftr_item_copy(call);
        HASH_ADD(hh, state->failures, key, sizeof key, failure);
    }
    failure->count++;
}

/* Adds "fi_tsend at x.c:10" for a site that the entry names, if it does. */
static bool add_call(struct ftr_finding *finding, const struct ftr_task *task, const char *before,
                     struct ftr_value site)
{
    const char *call = ftr_finding_call(finding, task, (uint64_t)ftr_value_int(site, 0));
    if (call)
        ftr_finding_add(finding, "%s%s", before, call);
    return call;
}

static void describe(const struct state *state, struct ftr_finding *finding,
                     const struct ftr_task *task, const struct failure *failure)
{
    const struct ftr_item *call = failure->first;
    struct ftr_value entry = first_entry(call);
    ftr_finding_line(finding, "%s got %s", ftr_phrase_task(task),
                     ftr_phrase_plain(task, ftr_value_get(entry, "err")));
    if (!add_call(finding, task, " for ", ftr_value_get(entry, "posted_at"))) {
        struct ftr_value fid = ftr_value_get(entry, "fid");
        ftr_finding_add(finding, " for %s",
                        fid.tag == FTR_VALUE_NULL ? "an operation that is not known"
                                                  : ftr_phrase_plain(task, fid));
    }
    add_call(finding, task, ", posted inside ", ftr_value_get(entry, "posted_in_at"));
    if (ftr_value_int(ftr_call_value(call, "unsure"), 0))
        ftr_finding_line(finding,
                         "other operations had the same context, so it may be one of those");
    const char *peer = ftr_label_of(task, ftr_value_get(entry, "peer"));
    if (peer)
        ftr_finding_line(finding, "the peer is %s", ftr_phrase_peer(state->diagnosis, task, peer));
    if (ftr_value_is(ftr_value_get(entry, "err"), "FI_ECANCELED"))
        ftr_finding_line(finding, "the program cancelled nothing: the target may have refused the "
                                  "key or the address, or be gone");
    int64_t lost = ftr_value_int(ftr_value_get(entry, "olen"), 0);
    if (lost > 0 && ftr_value_is(ftr_value_get(entry, "err"), "FI_ETRUNC"))
        ftr_finding_line(finding, "the message was %s longer than its buffer",
                         ftr_phrase_count((uint64_t)lost, "byte"));
    if (ftr_value_get(entry, "text").tag == FTR_VALUE_STRING)
        ftr_finding_line(finding, "the provider says: %s",
                         ftr_phrase_plain(task, ftr_value_get(entry, "text")));
    ftr_finding_line(finding, "read by %s", ftr_finding_call(finding, task, call->site));
    if (failure->count > 1)
        ftr_finding_add(finding, ", the first of %" PRIu64, failure->count);
}

static void report(const struct state *state, const struct failure *failure)
{
    struct ftr_task *task = ftr_task_at(state->diagnosis, failure->key.task);
    struct ftr_value err = ftr_value_get(first_entry(failure->first), "err");
    bool in_mpi = failure->first->in != 0;
    enum ftr_severity severity = FTR_ERROR;
    if (ftr_ended_well(state->diagnosis, task) ||
        ftr_ending_of(state->diagnosis, task) == FTR_RUNNING)
        severity = in_mpi ? FTR_NOTE : FTR_WARNING;
    enum ftr_precedence precedence = FTR_CAUSE;
    /* For a truncation inside MPI, the finding `truncation` says more, since it has both lines. */
    if (ftr_has_word(LOST_PEER, ftr_phrase_value(err)) ||
        (in_mpi && ftr_value_is(err, "FI_ETRUNC")))
        precedence = in_mpi ? FTR_CONSEQUENCE : FTR_FAULT;
    struct ftr_finding *finding =
        ftr_report(state->diagnosis, "completion-error", severity, precedence,
                   ftr_mix(ftr_site_key(task, failure->key.site), failure->key.err));
    ftr_finding_blame(finding, task);
    ftr_finding_time(finding, task, failure->first->t);
    if (finding->count == 1)
        describe(state, finding, task, failure);
    else
        ftr_finding_site(finding, task, failure->first->site);
}

static void conclude(void *self)
{
    const struct state *state = self;
    for (const struct failure *failure = state->failures; failure; failure = failure->hh.next)
        report(state, failure);
}

static void free_failure(struct failure *failure)
{
    free(failure->first);
    free(failure);
}

static void release(void *self)
{
    struct state *state = self;
    FTR_TABLE_FREE(state->failures, free_failure);
}

const struct ftr_check ftr_check_completion_error = {
    .size = sizeof(struct state),
    .watch = {.layer = "fabric", .layer_call = see_fabric},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};
