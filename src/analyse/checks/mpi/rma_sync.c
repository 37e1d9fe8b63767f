/* rma-sync: one-sided calls outside an epoch, and epochs that are not closed. The recorder gives
 * each call the epoch that covers it, so only what is left open needs a whole trace. */
#include "analyse/checks/mpi/common/report.h"

/* As numbered in a journal. */
enum epoch {
    NONE,
    FENCE,
    START,
    LOCK,
    LOCK_ALL,
};

/* The epochs that one process has yet to close on one window. */
struct window {
    struct ftr_task *task;
    struct ftr_call_info unfenced; /* its first transfer since the last fence */
    struct ftr_call_info opened;   /* the first of the calls that `open` counts */
    struct ftr_call_info posted;
    int64_t open; /* locks and starts */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap windows; /* by task and name */
};

/* Why the call may not be made in this epoch, or NULL. */
static const char *why_forbidden(uint64_t roles, enum epoch epoch)
{
    bool is_lock_all = epoch == LOCK_ALL, is_start = epoch == START;
    bool is_passive = epoch == LOCK || is_lock_all;
    if (roles & FTR_ROLE(rma)) {
        if (epoch == NONE)
            return "outside any epoch: no fence, lock or start covers its target";
        return (roles & FTR_ROLE(nonblocking)) && !is_passive
                   ? "without a lock, which a one-sided call with a request needs"
                   : NULL;
    }
    if ((roles & FTR_ROLE(unlock)) &&
        (!is_passive || is_lock_all != !!(roles & FTR_ROLE(all_targets))))
        return "without holding that lock";
    if ((roles & FTR_ROLE(flush)) && !is_passive)
        return "without holding a lock";
    if ((roles & FTR_ROLE(access_complete)) && !is_start)
        return "without having started an epoch";
    if (roles & (FTR_ROLE(lock) | FTR_ROLE(access_start) | FTR_ROLE(fence)))
        return is_passive ? "while it still holds a lock"
               : is_start ? "before completing the epoch that it started"
                          : NULL;
    return NULL;
}

static struct ftr_finding *report(struct state *state, const struct ftr_task *task,
                                  const struct ftr_call_info *call, const char *what)
{
    struct ftr_finding *finding = ftr_report_call(state->diagnosis, "rma-sync", FTR_ERROR,
                                                  FTR_CAUSE, task, call, ftr_text_key(what));
    if (finding->count > 1)
        return NULL;
    ftr_finding_line(finding, "%s called %s %s", ftr_phrase_task(task), ftr_phrase_call(task, call),
                     what);
    return finding;
}

static void report_open(struct state *state, const struct window *window,
                        struct ftr_call_info *call, const char *what,
                        const struct ftr_call_info *next)
{
    struct ftr_finding *finding = call->function && ftr_has_whole_trace(window->task)
                                      ? report(state, window->task, call, what)
                                      : NULL;
    if (finding && next->function) {
        ftr_finding_site(finding, window->task, next->site);
        ftr_finding_line(finding, "it went on to %s", ftr_phrase_call(window->task, next));
    }
    call->function = NULL;
}

static void report_unfenced(struct state *state, struct window *window,
                            const struct ftr_call_info *next)
{
    report_open(state, window, &window->unfenced, "after a fence, but no fence completed it", next);
}

static void close_window(struct state *state, struct window *window,
                         const struct ftr_call_info *end)
{
    report_unfenced(state, window, end);
    if (window->open > 0)
        report_open(state, window, &window->opened, "and left an epoch open", end);
    report_open(state, window, &window->posted, "and never waited for that epoch to end", end);
}

static bool asserts(const struct ftr_shape *shape, const struct ftr_item *call, const char *mode)
{
    const struct ftr_field *field = shape->fields[FTR_USE_assert];
    uint64_t bit, word = ftr_item_word(call, field);
    return word != FTR_ABSENT && ftr_constant_value(field->type, mode, &bit) && (word & bit);
}

static void follow(struct state *state, struct window *window, const struct ftr_shape *shape,
                   const struct ftr_item *call, enum epoch epoch)
{
    struct ftr_call_info now = ftr_call_info_of(call);
    uint64_t roles = shape->roles;
    if (roles & FTR_ROLE(rma)) {
        if (epoch == FENCE && !window->unfenced.function)
            window->unfenced = now;
    } else if (roles & FTR_ROLE(fence)) {
        if (asserts(shape, call, "MPI_MODE_NOPRECEDE"))
            report_open(state, window, &window->unfenced,
                        "before a fence that asserts MPI_MODE_NOPRECEDE", &now);
        window->unfenced.function = NULL;
    } else if (roles & (FTR_ROLE(lock) | FTR_ROLE(access_start))) {
        report_unfenced(state, window, &now);
        if (window->open++ == 0)
            window->opened = now;
    } else if (roles & (FTR_ROLE(unlock) | FTR_ROLE(access_complete))) {
        window->open -= window->open > 0;
    } else if (roles & FTR_ROLE(expose_post)) {
        window->posted = now;
    } else if ((roles & FTR_ROLE(expose_wait)) && !call->fruitless) {
        if (!window->posted.function && ftr_has_whole_trace(window->task))
            report(state, window->task, &now, "without having posted an epoch");
        window->posted.function = NULL;
    }
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (FTR_LIKELY(!shape->fields[FTR_USE_win]) || !ftr_was_accepted(shape, call))
        return;
    uint64_t key = ftr_mix(task->index, FTR_WORD(shape, call, win));
    struct ftr_call_info now = ftr_call_info_of(call);
    if (shape->roles & FTR_ROLE(free)) {
        struct window *window = ftr_intmap_take(&state->windows, key);
        if (window)
            close_window(state, window, &now);
        free(window);
        return;
    }
    uint64_t epoch = FTR_WORD(shape, call, epoch);
    const struct ftr_comm_view *view = ftr_view_of(task, shape, call);
    if (epoch > LOCK_ALL || !view ||
        (shape->fields[FTR_USE_target] &&
         FTR_WORD(shape, call, target) >= (uint64_t)view->peer_count))
        return;
    struct window *window = ftr_intmap_obtain(&state->windows, key, sizeof(*window));
    window->task = task;
    const char *what = task->threaded ? NULL : why_forbidden(shape->roles, epoch);
    if (!what) {
        follow(state, window, shape, call, epoch);
        return;
    }
    struct ftr_finding *finding = report(state, task, &now, what);
    if (finding && window->open > 0 && ftr_has_whole_trace(task)) {
        ftr_finding_site(finding, task, window->opened.site);
        ftr_finding_line(finding, "its open epoch began with %s",
                         ftr_phrase_call(task, &window->opened));
    }
}

static void conclude(void *self)
{
    struct state *state = self;
    struct window *window;
    for (uint32_t at = 0; (window = ftr_intmap_next(&state->windows, &at));)
        if (ftr_has_finished(state->diagnosis, window->task))
            close_window(state, window, &ftr_outcome_of(state->diagnosis, window->task)->finalize);
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->windows, free);
}

const struct ftr_check ftr_check_rma_sync = {
    .size = sizeof(struct state),
    .watch = {.entered = see_call,
              .entered_roles = FTR_ROLE(rma) | FTR_ROLE(rma_sync) | FTR_ROLE(free)},
    .conclude = conclude,
    .release = release,
};
