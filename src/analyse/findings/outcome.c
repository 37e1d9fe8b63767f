#include "analyse/findings/outcome.h"

#include "analyse/findings/phrases.h"
#include "analyse/replay/past.h"
#include "base/settings/options.h"
#include "read/journal/alive.h"
#include <stdlib.h>

enum {
    LAUNCHER_LOST = 195, /* the exit status of a rank of Open MPI 4 whose launcher is gone */
};

/* A process that is gone so soon after a signal that it handled was ended by that signal. */
static const int64_t SHUTDOWN_NS = 300 * FTR_LONG_NS;

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_outcome *outcome = (struct ftr_outcome *)self + task->index;
    uint64_t roles = ftr_shape_of(task, call->function)->roles;
    outcome->newest = ftr_call_info_of(call);
    if (FTR_UNLIKELY(call->unfinished)) {
        if (!outcome->inside.function || call->t < outcome->inside.entry)
            outcome->inside = outcome->newest;
    } else if (call->fruitless) {
        outcome->poll = outcome->newest;
    } else if (!(call->function->traits & FTR_QUERY)) {
        outcome->poll.function = NULL;
        outcome->last = outcome->newest;
        outcome->calls += (roles & FTR_COMMUNICATION_ROLES) != 0;
    }
    if (FTR_LIKELY(!(roles & (FTR_ROLE(init) | FTR_ROLE(finalize)))))
        return;
    outcome->uses_mpi = true;
    if (roles & FTR_ROLE(session))
        outcome->sessions += roles & FTR_ROLE(init) ? 1 : -1;
    else if (roles & FTR_ROLE(init))
        outcome->has_world = true;
    else
        outcome->finalize = outcome->newest;
}

/* `event` may be NULL. */
static void keep_event(struct ftr_item **kept, const struct ftr_item *event)
{
    free(*kept);
    *kept = event ? ftr_item_copy(event) : NULL;
}

/* The journal's sites show how a task that was resumed had started MPI. They do not show how many
 * sessions are open, nor the call that made it a world of its own by mistake. */
static void recall_start(struct ftr_outcome *outcome, struct ftr_task *task)
{
    const struct ftr_function *function;
    for (uint64_t site = 1; (function = ftr_reader_site_function(task->reader, site)); site++) {
        uint64_t roles = ftr_shape_of(task, function)->roles;
        if (!(roles & FTR_ROLE(init)))
            continue;
        outcome->uses_mpi = true;
        outcome->has_world |= !(roles & FTR_ROLE(session));
        if (roles & FTR_ROLE(session) || ftr_value_int(ftr_start_fact(task, "launcher_size"), 0) >
                                             ftr_reader_process(task->reader)->world_size)
            ftr_want_past(task);
    }
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct ftr_outcome *outcome = (struct ftr_outcome *)self + task->index;
    if (ftr_item_is_event(event, "crash") ||
        (ftr_item_is_event(event, "error") && ftr_key_int(event->body, "fatal", 0))) {
        /* A library's handler for a crash may call MPI_Abort, whose event then comes first. */
        if (!outcome->failure ||
            (ftr_item_is_event(event, "crash") && !ftr_item_is_event(outcome->failure, "crash")))
            keep_event(&outcome->failure, event);
    } else if (ftr_item_is_event(event, "signal")) {
        if (!outcome->signal || ftr_since(event->t, outcome->signal->t) >= SHUTDOWN_NS) {
            keep_event(&outcome->signal, event);
            keep_event(&outcome->later_signal, NULL);
        } else if (ftr_since(event->t, outcome->signal->t) > FTR_LONG_NS) {
            keep_event(&outcome->later_signal, event);
        }
    } else if (ftr_item_is_event(event, "exception")) {
        if (!outcome->exception || !ftr_key_int(outcome->exception->body, "fatal", 0))
            keep_event(&outcome->exception, event);
    } else if (ftr_item_is_event(event, "waiting") && ftr_has_key(event, "handling")) {
        keep_event(&outcome->handling, event);
    } else if (ftr_item_is_event(event, "exec")) {
        keep_event(&outcome->exec, ftr_key_int(event->body, "errno", 0) ? NULL : event);
    } else if (ftr_item_is_event(event, "dropped")) {
        outcome->damaged |= ftr_value_is(ftr_value_get(event->body, "reason"), "damaged");
        if (ftr_value_is(ftr_value_get(event->body, "reason"), FTR_SKIPPED))
            recall_start(outcome, task);
    } else if (ftr_item_is_event(event, "end")) {
        keep_event(&outcome->end, event);
        outcome->exited = ftr_key_word(event->body, "exit_status") != FTR_ABSENT;
        outcome->exit_status = (int)ftr_key_int(event->body, "exit_status", 0);
        outcome->t = event->t;
        outcome->orphaned = ftr_end_is_loss_of_launcher(event);
    }
}

bool ftr_end_is_loss_of_launcher(const struct ftr_item *end)
{
    return ftr_key_int(end->body, "exit_status", 0) == LAUNCHER_LOST && end->thread < 0 &&
           ftr_value_is(ftr_value_get(ftr_reader_process(end->reader)->start, "mpi_abi"),
                        "openmpi");
}

struct ftr_observer ftr_outcomes_observer(struct ftr_outcome *outcomes)
{
    return (struct ftr_observer){.self = outcomes, .entered = see_call, .event = see_event};
}

bool ftr_exited_cleanly(const struct ftr_outcome *outcome, const struct ftr_task *task)
{
    bool finalized = !outcome->has_world || outcome->finalize.function || ftr_task_is_partial(task);
    return outcome->exited && !outcome->exit_status && finalized && !outcome->failure;
}

static enum ftr_ending failure_ending(const struct ftr_item *failure)
{
    if (ftr_item_is_event(failure, "crash"))
        return FTR_CRASHED;
    return ftr_key_int(failure->body, "abort", 0) ? FTR_ABORTED : FTR_FAILED;
}

static bool is_class_of_lost_peer(const struct ftr_item *error)
{
    return ftr_is_word(ftr_phrase_key(error, "class"),
                       "MPI_ERR_OTHER MPI_ERR_INTERN MPI_ERR_UNKNOWN MPI_ERR_PROC_ABORTED "
                       "MPI_ERR_PROC_FAILED MPIX_ERR_PROC_FAILED");
}

/* A signal's handler may end the process in any way, and the signal is then the cause. But if the
 * process went back to work, say to write a checkpoint, a later crash or error is its own fault. */
static bool failure_follows_from_signal(const struct ftr_outcome *outcome)
{
    if (outcome->failure->t < outcome->signal->t)
        return false;
    return outcome->last.entry < outcome->signal->t ||
           failure_ending(outcome->failure) == FTR_ABORTED ||
           is_class_of_lost_peer(outcome->failure);
}

static bool has_fatal_signal(const struct ftr_outcome *outcome)
{
    return outcome->signal && ftr_key_int(outcome->signal->body, "fatal", 0);
}

static bool is_open(const struct ftr_outcome *outcome, const struct ftr_task *task)
{
    return !outcome->exited && !outcome->exec &&
           ftr_reader_process(task->reader)->state == FTR_STATE_OPEN;
}

static void read_life_signs(struct ftr_outcome *outcome, struct ftr_task *task)
{
    outcome->life = FTR_LIFE_GONE;
    if (!is_open(outcome, task) || outcome->failure || has_fatal_signal(outcome))
        return;
    struct ftr_life_signs signs = ftr_reader_life_signs(task->reader);
    outcome->life = signs.life;
    outcome->proof = signs.proof;
    outcome->lag = signs.lag_ns ? signs.lag_ns + FTR_LONG_NS : 0;
}

static void conclude(struct ftr_outcome *outcome, struct ftr_task *task)
{
    outcome->uses_mpi |= ftr_start_fact(task, "mpi_library").tag != FTR_VALUE_NULL;
    bool open = is_open(outcome, task), alive = outcome->life != FTR_LIFE_GONE;
    int64_t end = outcome->exited ? outcome->t : ftr_reader_process(task->reader)->last_seen;
    bool signalled =
        outcome->signal && !ftr_exited_cleanly(outcome, task) &&
        (has_fatal_signal(outcome) ||
         (outcome->life >= FTR_LIFE_LOST && ftr_since(end, outcome->signal->t) < SHUTDOWN_NS));
    if (outcome->failure && !(signalled && failure_follows_from_signal(outcome))) {
        outcome->ending = failure_ending(outcome->failure);
        outcome->t = outcome->failure->t;
    } else if (signalled) {
        outcome->ending = FTR_SIGNALLED;
        outcome->t = outcome->worked_on ? end : outcome->signal->t;
    } else {
        outcome->ending = outcome->orphaned ? FTR_VANISHED
                          : outcome->exited ? FTR_EXITED
                          : alive           ? FTR_RUNNING
                          : open            ? FTR_VANISHED
                                            : FTR_UNTRACED;
        outcome->t = end > outcome->last.exit ? end : outcome->last.exit;
    }
    if (ftr_since(outcome->t, outcome->poll.exit) > FTR_LONG_NS)
        outcome->poll.function = NULL;
}

/* True if a rank is known to have come to a bad end, and none is known to run on. */
static bool job_is_over(const struct ftr_outcome *outcomes, struct ftr_replay *replay)
{
    bool has_failed = false;
    for (size_t index = 0; index < ftr_replay_task_count(replay); index++) {
        const struct ftr_outcome *outcome = &outcomes[index];
        const struct ftr_task *task = ftr_replay_task(replay, index);
        if (task->rank >= 0 && outcome->life == FTR_LIFE_RUNS)
            return false;
        bool has_finalized = outcome->ending == FTR_EXITED && outcome->finalize.function;
        has_failed |= task->rank >= 0 && outcome->ending != FTR_RUNNING &&
                      outcome->ending != FTR_UNTRACED && !has_finalized &&
                      !ftr_exited_cleanly(outcome, task);
    }
    return has_failed;
}

static bool ends_with_handled_signal(const struct ftr_outcome *outcome)
{
    return outcome->ending == FTR_SIGNALLED && !has_fatal_signal(outcome);
}

/* True if the job went on after a handled signal: a rank that got one made further calls, none of
 * those ranks began to shut down, and no rank was gone within a second. Sets `time` to that of the
 * first such signal. */
static bool find_survived_signal(const struct ftr_outcome *outcomes, struct ftr_replay *replay,
                                 int64_t *time)
{
    int64_t first_end = INT64_MAX;
    bool made_calls = false;
    *time = INT64_MAX;
    for (size_t index = 0; index < ftr_replay_task_count(replay); index++) {
        const struct ftr_outcome *outcome = &outcomes[index];
        const struct ftr_task *task = ftr_replay_task(replay, index);
        if (task->rank < 0 || outcome->ending == FTR_UNTRACED || ftr_exited_cleanly(outcome, task))
            continue;
        int64_t end = outcome->t;
        if (ends_with_handled_signal(outcome)) {
            if (outcome->exited || outcome->failure ||
                outcome->finalize.entry > outcome->signal->t ||
                (outcome->later_signal &&
                 ftr_key_word(outcome->later_signal->body, "sender") == FTR_ABSENT))
                return false;
            int64_t signalled = ftr_task_time(task, outcome->signal->t);
            *time = signalled < *time ? signalled : *time;
            made_calls |= outcome->last.entry > outcome->signal->t ||
                          outcome->inside.entry > outcome->signal->t;
            end = ftr_reader_process(task->reader)->last_seen;
        }
        end = ftr_task_time(task, end);
        first_end = end < first_end ? end : first_end;
    }
    return made_calls && ftr_since(first_end, *time) > FTR_LONG_NS;
}

static bool handled_signal_at(const struct ftr_outcome *outcome, const struct ftr_task *task,
                              int64_t time)
{
    return task->rank >= 0 && ends_with_handled_signal(outcome) &&
           ftr_since(ftr_task_time(task, outcome->signal->t), time) < FTR_LONG_NS;
}

/* A signal that the job survived is neither the cause nor the time of a rank's end, so this forgets
 * it and returns true. The exception is a batch system's warning before SIGKILL, which goes to all
 * ranks and is followed by no other signal. */
static bool forget_survived_signal(struct ftr_outcome *outcomes, struct ftr_replay *replay)
{
    int64_t time;
    if (!find_survived_signal(outcomes, replay, &time))
        return false;
    bool is_warning = true;
    for (size_t index = 0; index < ftr_replay_task_count(replay); index++) {
        const struct ftr_outcome *outcome = &outcomes[index];
        const struct ftr_task *task = ftr_replay_task(replay, index);
        if (task->rank >= 0 && ftr_was_killed(outcome))
            is_warning &= handled_signal_at(outcome, task, time) && !outcome->later_signal;
    }
    for (size_t index = 0; index < ftr_replay_task_count(replay); index++) {
        struct ftr_outcome *outcome = &outcomes[index];
        struct ftr_task *task = ftr_replay_task(replay, index);
        if (!handled_signal_at(outcome, task, time))
            continue;
        outcome->worked_on = is_warning;
        if (!is_warning) {
            keep_event(&outcome->signal, outcome->later_signal);
            keep_event(&outcome->later_signal, NULL);
        }
        conclude(outcome, task);
    }
    return !is_warning;
}

/* All ranks may exec together, to restart. An exec is a fault only if other ranks were then killed.
 */
static bool has_killed_peer(const struct ftr_outcome *outcomes, struct ftr_replay *replay,
                            int world)
{
    for (size_t index = 0; index < ftr_replay_task_count(replay); index++) {
        const struct ftr_task *task = ftr_replay_task(replay, index);
        if (task->rank >= 0 && task->world == world && ftr_was_killed(&outcomes[index]))
            return true;
    }
    return false;
}

void ftr_outcomes_conclude(struct ftr_outcome *outcomes, struct ftr_replay *replay)
{
    for (size_t index = 0; index < ftr_replay_task_count(replay); index++) {
        read_life_signs(&outcomes[index], ftr_replay_task(replay, index));
        conclude(&outcomes[index], ftr_replay_task(replay, index));
    }
    /* A silent process may still run, unless the rest of its job has failed and ended. */
    bool is_over = job_is_over(outcomes, replay);
    for (size_t index = 0; is_over && index < ftr_replay_task_count(replay); index++) {
        if (ftr_life_is_overdue(outcomes[index].life)) {
            outcomes[index].life = FTR_LIFE_GONE;
            conclude(&outcomes[index], ftr_replay_task(replay, index));
        }
    }
    while (forget_survived_signal(outcomes, replay))
        continue;
    for (size_t index = 0; index < ftr_replay_task_count(replay); index++) {
        struct ftr_outcome *outcome = &outcomes[index];
        const struct ftr_task *task = ftr_replay_task(replay, index);
        outcome->left_by_exec = outcome->exec && outcome->ending == FTR_UNTRACED &&
                                outcome->has_world && !outcome->finalize.function &&
                                !ftr_task_is_partial(task) &&
                                has_killed_peer(outcomes, replay, task->world);
    }
}

void ftr_outcomes_free(struct ftr_outcome *outcomes, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        free(outcomes[index].failure);
        free(outcomes[index].signal);
        free(outcomes[index].later_signal);
        free(outcomes[index].exception);
        free(outcomes[index].handling);
        free(outcomes[index].exec);
        free(outcomes[index].end);
    }
    free(outcomes);
}

bool ftr_may_have_lost_peer(const struct ftr_outcome *outcome)
{
    if (outcome->ending == FTR_EXITED)
        return outcome->inside.function &&
               (outcome->has_world
                    ? !outcome->finalize.function || outcome->inside.entry <= outcome->finalize.exit
                    : outcome->sessions > 0);
    return outcome->ending == FTR_FAILED && is_class_of_lost_peer(outcome->failure);
}
