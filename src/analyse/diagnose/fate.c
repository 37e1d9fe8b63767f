#include "analyse/diagnose/fate.h"

#include "analyse/diagnose/words.h"
#include "base/options.h"
#include "read/alive.h"
#include <stdlib.h>

enum {
    MAX_PLACES = 4,
    LAUNCHER_LOST = 195, /* the status with which a thread of Open MPI 4 then exits */
};

/* A process that is gone so soon after a signal that it handled was ended by that signal. */
static const int64_t SHUTDOWN_NS = 300 * FTR_LONG_NS;

static void see_call(void *self, struct ftr_party *party, const struct ftr_item *call)
{
    struct ftr_fate *fate = (struct ftr_fate *)self + party->index;
    uint64_t roles = ftr_shape_of(party, call->function)->roles;
    if (FTR_UNLIKELY(call->unfinished)) {
        if (!fate->inside.function || call->t < fate->inside.entry)
            fate->inside = ftr_moment_of(call);
    } else if (call->fruitless) {
        fate->poll = ftr_moment_of(call);
    } else if (!(call->function->traits & FTR_QUERY)) {
        fate->poll.function = NULL;
        fate->last = ftr_moment_of(call);
        fate->calls += (roles & FTR_COMMUNICATION_ROLES) != 0;
    }
    if (FTR_LIKELY(!(roles & (FTR_ROLE(init) | FTR_ROLE(finalize)))))
        return;
    fate->uses_mpi = true;
    if (roles & FTR_ROLE(session))
        fate->sessions += roles & FTR_ROLE(init) ? 1 : -1;
    else if (roles & FTR_ROLE(init))
        fate->has_world = true;
    else
        fate->finalize = ftr_moment_of(call);
}

static void see_event(void *self, struct ftr_party *party, const struct ftr_item *event)
{
    struct ftr_fate *fate = (struct ftr_fate *)self + party->index;
    if (ftr_item_is_event(event, "crash") ||
        (ftr_item_is_event(event, "error") && ftr_key_int(event->body, "fatal", 0))) {
        /* A library's handler for a crash may call MPI_Abort, whose event then comes first. */
        if (!fate->failure ||
            (ftr_item_is_event(event, "crash") && !ftr_item_is_event(fate->failure, "crash"))) {
            free(fate->failure);
            fate->failure = ftr_item_copy(event);
        }
    } else if (ftr_item_is_event(event, "signal")) {
        if (!fate->signal || ftr_since(event->t, fate->signal->t) >= SHUTDOWN_NS) {
            free(fate->signal);
            free(fate->later_signal);
            fate->signal = ftr_item_copy(event);
            fate->later_signal = NULL;
        } else if (ftr_since(event->t, fate->signal->t) > FTR_LONG_NS) {
            free(fate->later_signal);
            fate->later_signal = ftr_item_copy(event);
        }
    } else if (ftr_item_is_event(event, "exec")) {
        free(fate->exec);
        fate->exec = ftr_key_int(event->body, "errno", 0) ? NULL : ftr_item_copy(event);
    } else if (ftr_item_is_event(event, "dropped")) {
        fate->damaged |= ftr_value_is(ftr_value_get(event->body, "reason"), "damaged");
    } else if (ftr_item_is_event(event, "end")) {
        fate->exited = ftr_key_word(event->body, "exit_status") != FTR_ABSENT;
        fate->exit_status = (int)ftr_key_int(event->body, "exit_status", 0);
        fate->t = event->t;
        fate->orphaned =
            fate->exit_status == LAUNCHER_LOST && event->thread < 0 &&
            ftr_value_is(ftr_value_get(ftr_reader_process(party->reader)->start, "mpi_abi"),
                         "openmpi");
    }
}

struct ftr_observer ftr_fates_observer(struct ftr_fate *fates)
{
    return (struct ftr_observer){.self = fates, .entered = see_call, .event = see_event};
}

static bool exited_cleanly(const struct ftr_fate *fate, const struct ftr_party *party)
{
    bool finalized = !fate->has_world || fate->finalize.function || ftr_party_is_partial(party);
    return fate->exited && !fate->exit_status && finalized;
}

static enum ftr_ending failure_ending(const struct ftr_item *failure)
{
    if (ftr_item_is_event(failure, "crash"))
        return FTR_CRASHED;
    return ftr_key_int(failure->body, "abort", 0) ? FTR_ABORTED : FTR_FAILED;
}

static bool is_class_of_lost_peer(const struct ftr_item *error)
{
    return ftr_is_word(ftr_say_value(ftr_value_get(error->body, "class")),
                       "MPI_ERR_OTHER MPI_ERR_INTERN MPI_ERR_UNKNOWN MPI_ERR_PROC_ABORTED "
                       "MPI_ERR_PROC_FAILED MPIX_ERR_PROC_FAILED");
}

/* A handler may end the process in any way. One that went back to work, say to write a checkpoint,
 * has a fault of its own if it then crashes or makes an error. */
static bool failure_follows_from_signal(const struct ftr_fate *fate)
{
    if (fate->failure->t < fate->signal->t)
        return false;
    return fate->last.entry < fate->signal->t || failure_ending(fate->failure) == FTR_ABORTED ||
           is_class_of_lost_peer(fate->failure);
}

static bool has_fatal_signal(const struct ftr_fate *fate)
{
    return fate->signal && ftr_key_int(fate->signal->body, "fatal", 0);
}

static bool is_open(const struct ftr_fate *fate, const struct ftr_party *party)
{
    return !fate->exited && !fate->exec &&
           ftr_reader_process(party->reader)->state == FTR_STATE_OPEN;
}

static void read_life_signs(struct ftr_fate *fate, struct ftr_party *party)
{
    fate->life = FTR_LIFE_GONE;
    if (!is_open(fate, party) || fate->failure || has_fatal_signal(fate))
        return;
    struct ftr_life_signs signs = ftr_reader_life_signs(party->reader);
    fate->life = signs.life;
    fate->proof = signs.proof;
    fate->lag = signs.lag_ns ? signs.lag_ns + FTR_LONG_NS : 0;
}

static void conclude(struct ftr_fate *fate, struct ftr_party *party)
{
    const struct ftr_process *process = ftr_reader_process(party->reader);
    fate->uses_mpi |= ftr_value_get(process->start, "mpi_library").tag != FTR_VALUE_NULL;
    bool open = is_open(fate, party), alive = fate->life != FTR_LIFE_GONE;
    int64_t end = fate->exited ? fate->t : process->last_seen;
    bool signalled = fate->signal && !exited_cleanly(fate, party) &&
                     (has_fatal_signal(fate) || (fate->life >= FTR_LIFE_LOST &&
                                                 ftr_since(end, fate->signal->t) < SHUTDOWN_NS));
    if (fate->failure && !exited_cleanly(fate, party) &&
        !(signalled && failure_follows_from_signal(fate))) {
        fate->ending = failure_ending(fate->failure);
        fate->t = fate->failure->t;
    } else if (signalled) {
        fate->ending = FTR_SIGNALLED;
        fate->t = fate->worked_on ? end : fate->signal->t;
    } else {
        fate->ending = fate->orphaned ? FTR_VANISHED
                       : fate->exited ? FTR_EXITED
                       : alive        ? FTR_RUNNING
                       : open         ? FTR_VANISHED
                                      : FTR_UNTRACED;
        fate->t = end > fate->last.exit ? end : fate->last.exit;
    }
    if (ftr_since(fate->t, fate->poll.exit) > FTR_LONG_NS)
        fate->poll.function = NULL;
}

/* True if a rank is known to have come to a bad end, and none is known to run on. */
static bool job_is_over(const struct ftr_fate *fates, struct ftr_replay *replay)
{
    bool has_failed = false;
    for (size_t index = 0; index < ftr_replay_party_count(replay); index++) {
        const struct ftr_fate *fate = &fates[index];
        const struct ftr_party *party = ftr_replay_party(replay, index);
        if (party->rank >= 0 && fate->life == FTR_LIFE_RUNS)
            return false;
        bool has_finalized = fate->ending == FTR_EXITED && fate->finalize.function;
        has_failed |= party->rank >= 0 && fate->ending != FTR_RUNNING &&
                      fate->ending != FTR_UNTRACED && !has_finalized &&
                      !exited_cleanly(fate, party);
    }
    return has_failed;
}

static bool ends_with_handled_signal(const struct ftr_fate *fate)
{
    return fate->ending == FTR_SIGNALLED && !has_fatal_signal(fate);
}

/* The time of the first handled signal, if the job went on after it: a rank that got one made
 * further calls, none of those began to end itself, and no rank was gone within a second. */
static bool find_survived_signal(const struct ftr_fate *fates, struct ftr_replay *replay,
                                 int64_t *time)
{
    int64_t first_end = INT64_MAX;
    bool made_calls = false;
    *time = INT64_MAX;
    for (size_t index = 0; index < ftr_replay_party_count(replay); index++) {
        const struct ftr_fate *fate = &fates[index];
        const struct ftr_party *party = ftr_replay_party(replay, index);
        if (party->rank < 0 || fate->ending == FTR_UNTRACED || exited_cleanly(fate, party))
            continue;
        int64_t end = fate->t;
        if (ends_with_handled_signal(fate)) {
            if (fate->exited || fate->failure || fate->finalize.entry > fate->signal->t ||
                (fate->later_signal &&
                 ftr_key_word(fate->later_signal->body, "sender") == FTR_ABSENT))
                return false;
            int64_t signalled = ftr_party_time(party, fate->signal->t);
            *time = signalled < *time ? signalled : *time;
            made_calls |=
                fate->last.entry > fate->signal->t || fate->inside.entry > fate->signal->t;
            end = ftr_reader_process(party->reader)->last_seen;
        }
        end = ftr_party_time(party, end);
        first_end = end < first_end ? end : first_end;
    }
    return made_calls && ftr_since(first_end, *time) > FTR_LONG_NS;
}

static bool handled_signal_at(const struct ftr_fate *fate, const struct ftr_party *party,
                              int64_t time)
{
    return party->rank >= 0 && ends_with_handled_signal(fate) &&
           ftr_since(ftr_party_time(party, fate->signal->t), time) < FTR_LONG_NS;
}

/* A signal that the job survived neither ends nor dates a rank. It stays the cause only as a batch
 * system's warning before SIGKILL: to all ranks, with no other after it. True if one was dropped.
 */
static bool pass_over_survived_signal(struct ftr_fate *fates, struct ftr_replay *replay)
{
    int64_t time;
    if (!find_survived_signal(fates, replay, &time))
        return false;
    bool is_warning = true;
    for (size_t index = 0; index < ftr_replay_party_count(replay); index++) {
        const struct ftr_fate *fate = &fates[index];
        const struct ftr_party *party = ftr_replay_party(replay, index);
        if (party->rank >= 0 && (fate->ending == FTR_SIGNALLED || fate->ending == FTR_VANISHED))
            is_warning &= handled_signal_at(fate, party, time) && !fate->later_signal;
    }
    for (size_t index = 0; index < ftr_replay_party_count(replay); index++) {
        struct ftr_fate *fate = &fates[index];
        struct ftr_party *party = ftr_replay_party(replay, index);
        if (!handled_signal_at(fate, party, time))
            continue;
        fate->worked_on = is_warning;
        if (!is_warning) {
            free(fate->signal);
            fate->signal = fate->later_signal;
            fate->later_signal = NULL;
        }
        conclude(fate, party);
    }
    return !is_warning;
}

/* Ranks may restart themselves together. One that does so alone brings the others down. */
static bool has_killed_peer(const struct ftr_fate *fates, struct ftr_replay *replay, int world)
{
    for (size_t index = 0; index < ftr_replay_party_count(replay); index++) {
        const struct ftr_party *party = ftr_replay_party(replay, index);
        if (party->rank >= 0 && party->world == world &&
            (fates[index].ending == FTR_SIGNALLED || fates[index].ending == FTR_VANISHED))
            return true;
    }
    return false;
}

void ftr_fates_conclude(struct ftr_fate *fates, struct ftr_replay *replay)
{
    for (size_t index = 0; index < ftr_replay_party_count(replay); index++) {
        read_life_signs(&fates[index], ftr_replay_party(replay, index));
        conclude(&fates[index], ftr_replay_party(replay, index));
    }
    /* Silence alone proves no death. With the end of its job it does. */
    bool is_over = job_is_over(fates, replay);
    for (size_t index = 0; is_over && index < ftr_replay_party_count(replay); index++) {
        if (ftr_life_is_overdue(fates[index].life)) {
            fates[index].life = FTR_LIFE_GONE;
            conclude(&fates[index], ftr_replay_party(replay, index));
        }
    }
    while (pass_over_survived_signal(fates, replay))
        continue;
    for (size_t index = 0; index < ftr_replay_party_count(replay); index++) {
        struct ftr_fate *fate = &fates[index];
        const struct ftr_party *party = ftr_replay_party(replay, index);
        fate->left_by_exec = fate->exec && fate->ending == FTR_UNTRACED && fate->has_world &&
                             !fate->finalize.function && !ftr_party_is_partial(party) &&
                             has_killed_peer(fates, replay, party->world);
    }
}

void ftr_fates_free(struct ftr_fate *fates, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        free(fates[index].failure);
        free(fates[index].signal);
        free(fates[index].later_signal);
        free(fates[index].exec);
    }
    free(fates);
}

enum ftr_ending ftr_ending_of(const struct ftr_diagnosis *diagnosis, const struct ftr_party *party)
{
    return ftr_fate_of(diagnosis, party)->ending;
}

bool ftr_ended_well(const struct ftr_diagnosis *diagnosis, const struct ftr_party *party)
{
    return exited_cleanly(ftr_fate_of(diagnosis, party), party);
}

bool ftr_failed_by_itself(const struct ftr_diagnosis *diagnosis, const struct ftr_party *party)
{
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    if (fate->ending != FTR_EXITED)
        return fate->ending == FTR_CRASHED || fate->ending == FTR_ABORTED ||
               fate->ending == FTR_FAILED || fate->left_by_exec;
    bool open = fate->has_world ? !fate->finalize.function
                                : fate->sessions > 0 || ftr_party_is_partial(party);
    return fate->uses_mpi && open && !exited_cleanly(fate, party);
}

bool ftr_may_be_echo(const struct ftr_fate *fate)
{
    if (fate->ending == FTR_EXITED)
        return fate->inside.function &&
               (fate->has_world
                    ? !fate->finalize.function || fate->inside.entry <= fate->finalize.exit
                    : fate->sessions > 0);
    return fate->ending == FTR_FAILED && is_class_of_lost_peer(fate->failure);
}

const char *ftr_say_whereabouts(const struct ftr_diagnosis *diagnosis,
                                const struct ftr_party *party)
{
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    if (fate->inside.function)
        return ftr_say("in %s", ftr_say_call(party, &fate->inside));
    if (fate->poll.function)
        return ftr_say("in %s", ftr_say_call(party, &fate->poll));
    if (!fate->last.function)
        return "outside MPI";
    return ftr_say("%s %s", ftr_party_is_partial(party) ? "some time after" : "outside MPI, after",
                   ftr_say_call(party, &fate->last));
}

void ftr_tell_whereabouts(const struct ftr_diagnosis *diagnosis, struct ftr_finding *finding,
                          struct ftr_party *const *parties, size_t count, const char *one_verb,
                          const char *many_verb)
{
    struct {
        char *place;
        struct ftr_rank_list list;
    } groups[MAX_PLACES + 1] = {0};
    for (size_t index = 0; index < count; index++) {
        const char *place = ftr_say_whereabouts(diagnosis, parties[index]);
        if (parties[index]->world != finding->world)
            place = ftr_say("%s (world %d)", place, parties[index]->world);
        size_t at = 0;
        while (at < MAX_PLACES && groups[at].place && strcmp(groups[at].place, place) != 0)
            at++;
        if (!groups[at].place)
            groups[at].place = ftr_strdup(at < MAX_PLACES ? place : "in other places");
        ftr_rank_list_add(&groups[at].list, parties[index]->rank);
    }
    for (size_t at = 0; at <= MAX_PLACES && groups[at].place; at++) {
        ftr_finding_line(finding, "%s %s, %s", FTR_SAY_LIST(groups[at].list),
                         groups[at].list.count == 1 ? one_verb : many_verb, groups[at].place);
        free(groups[at].place);
        free(groups[at].list.ranks);
    }
}

void ftr_parties_add(struct ftr_parties *parties, struct ftr_party *party)
{
    FTR_RESERVE(parties->list, parties->capacity, parties->count + 1);
    parties->list[parties->count++] = party;
}

static const char *host_of(const struct ftr_party *party)
{
    return ftr_reader_process(party->reader)->host;
}

const char *ftr_common_host(const struct ftr_parties *parties)
{
    for (size_t index = 1; index < parties->count; index++)
        if (strcmp(host_of(parties->list[index]), host_of(parties->list[0])) != 0)
            return NULL;
    return host_of(parties->list[0]);
}

bool ftr_is_whole_host(const struct ftr_diagnosis *diagnosis, const struct ftr_parties *parties)
{
    const char *host = ftr_common_host(parties);
    size_t there = 0, elsewhere = 0;
    if (!host)
        return false;
    FTR_EACH_PARTY (party, diagnosis)
        *(strcmp(host_of(party), host) ? &elsewhere : &there) += party->rank >= 0;
    return elsewhere && there == parties->count;
}

void ftr_tell_of_lost_host(struct ftr_finding *finding)
{
    ftr_finding_line(finding, "no rank of that host was heard from again: it may be down, "
                              "frozen or cut off from the run's folder");
}

struct ftr_party *ftr_party_after(const struct ftr_diagnosis *diagnosis,
                                  const struct ftr_party *party)
{
    struct ftr_replay *replay = ftr_diagnosis_replay(diagnosis);
    size_t index = party ? party->index + 1 : 0;
    return index < ftr_replay_party_count(replay) ? ftr_replay_party(replay, index) : NULL;
}
