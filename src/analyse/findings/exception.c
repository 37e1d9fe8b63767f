#include "analyse/findings/exception.h"

#include "analyse/findings/backtrace.h"
#include "analyse/findings/phrases.h"

enum {
    MAX_MESSAGE = 200
};

static bool is_fatal(const struct ftr_item *exception)
{
    return exception && ftr_key_int(exception->body, "fatal", 0);
}

bool ftr_ended_by_exception(const struct ftr_outcome *outcome)
{
    return is_fatal(outcome->exception) && !(outcome->exited && !outcome->exit_status);
}

bool ftr_lost_thread_before_hang(const struct ftr_outcome *outcome)
{
    return outcome->hang && outcome->exception &&
           ftr_since(outcome->last.exit, outcome->exception->t) < FTR_RECENT_NS;
}

static const char *phrase_message(const struct ftr_item *event)
{
    struct ftr_value text = ftr_value_get(event->body, "message");
    if (text.tag != FTR_VALUE_STRING || text.at == text.end)
        return "";
    bool is_long = text.end - text.at > MAX_MESSAGE;
    if (is_long)
        for (text.end = text.at + MAX_MESSAGE; text.end > text.at && (*text.end & 0xc0) == 0x80;)
            text.end--;
    return ftr_phrase(": %s%s", ftr_phrase_value(text), is_long ? "..." : "");
}

const char *ftr_finding_exception(struct ftr_finding *finding, const struct ftr_task *task,
                                  const struct ftr_item *event)
{
    bool is_python = ftr_value_is(ftr_value_get(event->body, "language"), "python");
    const char *where = ftr_finding_backtrace(finding, task, event);
    return ftr_phrase("%s %s %s%s%s", ftr_phrase_task(task), is_python ? "raised" : "threw",
                      ftr_phrase_key(event, "type"), phrase_message(event), where);
}

/* The handled exception, as if it were an event of its own. */
static struct ftr_item handled_in(const struct ftr_item *event)
{
    struct ftr_item handled = *event;
    handled.body = ftr_value_get(event->body, "handling");
    return handled;
}

bool ftr_tell_handled_exception(struct ftr_finding *finding, const struct ftr_task *task,
                                const struct ftr_item *event)
{
    if (!ftr_has_key(event, "handling"))
        return false;
    struct ftr_item handled = handled_in(event);
    ftr_finding_line(finding, "likely cause: %s", ftr_finding_exception(finding, task, &handled));
    ftr_finding_line(finding, "it called %s while it handled that exception",
                     ftr_phrase_key(event, "function"));
    return true;
}

static const struct ftr_task *first_to_raise(const struct ftr_diagnosis *diagnosis,
                                             const struct ftr_tasks *members,
                                             bool (*counts)(const struct ftr_outcome *))
{
    const struct ftr_task *first = NULL;
    int64_t earliest = INT64_MAX;
    FTR_EACH_IN (task, members) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        if (counts(outcome) && ftr_task_time(task, outcome->exception->t) <= earliest) {
            earliest = ftr_task_time(task, outcome->exception->t);
            first = task;
        }
    }
    return first;
}

bool ftr_tell_fatal_exception(struct ftr_finding *finding, const struct ftr_diagnosis *diagnosis,
                              const struct ftr_tasks *members)
{
    const struct ftr_task *task = first_to_raise(diagnosis, members, ftr_ended_by_exception);
    if (task)
        ftr_finding_line(
            finding, "likely cause: %s",
            ftr_finding_exception(finding, task, ftr_outcome_of(diagnosis, task)->exception));
    return task;
}

/* The `waiting` event of the call that it is still in, if it handles an exception there. */
static const struct ftr_item *handling_now(const struct ftr_outcome *outcome)
{
    const struct ftr_item *event = outcome->handling;
    if (!event)
        return NULL;
    bool still_waits = ftr_key_int(event->body, "polling", 0)
                           ? outcome->last.exit < event->t
                           : outcome->inside.id == ftr_key_word(event->body, "id");
    return still_waits ? event : NULL;
}

/* An exception that all members handle alike, as after a failed import, sets none of them apart. */
static bool tell_handler(struct ftr_finding *finding, const struct ftr_diagnosis *diagnosis,
                         const struct ftr_tasks *members)
{
    const struct ftr_task *first = NULL;
    uint64_t first_key = 0;
    size_t alike = 0, handlers = 0;
    FTR_EACH_IN (task, members) {
        const struct ftr_item *event = handling_now(ftr_outcome_of(diagnosis, task));
        if (!event)
            continue;
        struct ftr_item handled = handled_in(event);
        uint64_t key = ftr_backtrace_key(&handled);
        if (!handlers++) {
            first = task;
            first_key = key;
        }
        alike += key == first_key;
    }
    return first && alike == handlers && handlers < members->count &&
           ftr_tell_handled_exception(finding, first, ftr_outcome_of(diagnosis, first)->handling);
}

bool ftr_tell_other_exception(struct ftr_finding *finding, const struct ftr_diagnosis *diagnosis,
                              const struct ftr_tasks *members)
{
    const struct ftr_task *task = first_to_raise(diagnosis, members, ftr_lost_thread_before_hang);
    if (!task)
        return tell_handler(finding, diagnosis, members);
    ftr_finding_line(
        finding, "likely cause: a thread of %s",
        ftr_finding_exception(finding, task, ftr_outcome_of(diagnosis, task)->exception));
    return true;
}
