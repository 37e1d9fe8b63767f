#include "cli/commands/runs/describe.h"

#include "analyse/findings/outcome.h"
#include "read/journal/reader.h"
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>

enum {
    READ_JOURNALS = 32
};

/* A later one is more likely to be the cause: a launcher kills the rest once one rank has failed.
 */
enum ending {
    FINISHED,
    ENDED, /* and it is not known how */
    KILLED,
    FAILED,
    ABORTED,
    CRASHED,
};

static enum ending ending_of_event(const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "crash"))
        return CRASHED;
    if (!ftr_key_int(event->body, "fatal", 0))
        return FINISHED;
    if (ftr_item_is_event(event, "signal"))
        return KILLED;
    return ftr_key_int(event->body, "abort", 0) ? ABORTED : FAILED;
}

static enum ending ending_of_journal(const struct ftr_surveyed_journal *journal)
{
    struct ftr_reader *reader = ftr_reader_open(journal->path, FTR_READ_TAIL, NULL);
    if (!reader)
        return ENDED;
    enum ending ending = FINISHED;
    int64_t status = -1;
    bool replaced = false, signalled = false;
    for (const struct ftr_item *item; (item = ftr_reader_next(reader));) {
        if (!item->event)
            continue;
        enum ending own = ending_of_event(item);
        ending = own > ending ? own : ending;
        signalled |= ftr_item_is_event(item, "signal");
        if (ftr_item_is_event(item, "exec"))
            replaced = !ftr_key_int(item->body, "errno", 0);
        if (ftr_item_is_event(item, "end")) {
            /* The status means nothing if one of MPI's own threads ended the rank. */
            bool is_forced = (item->thread < 0 && signalled) || ftr_end_is_loss_of_launcher(item);
            status = is_forced ? -1 : ftr_key_int(item->body, "exit_status", -1);
        }
    }
    ftr_reader_close(reader);
    if (ending != FINISHED || !status)
        return ending;
    if (status > 0)
        return signalled ? KILLED : FAILED;
    return replaced || journal->state == FTR_STATE_STOPPED ? ENDED : KILLED;
}

static int silent_first(const void *left, const void *right)
{
    const struct ftr_surveyed_journal *a = left, *b = right;
    if ((a->rank < 0) != (b->rank < 0))
        return a->rank < 0 ? 1 : -1;
    return (a->last_seen_ns > b->last_seen_ns) - (a->last_seen_ns < b->last_seen_ns);
}

/* A process with no rank may exit with any status, so it counts only where there are no ranks. */
static enum ending ending_of_journals(const struct ftr_surveyed_run *run)
{
    if (!run->journal_count)
        return ENDED;
    struct ftr_surveyed_journal *order =
        ftr_copy(run->journals, run->journal_count * sizeof *run->journals);
    qsort(order, run->journal_count, sizeof *order, silent_first);
    enum ending ending = FINISHED;
    for (size_t i = 0; i < run->journal_count && ending != CRASHED; i++) {
        if (order[i].rank < 0 && run->ranks)
            break;
        enum ending own = i < READ_JOURNALS                  ? ending_of_journal(&order[i])
                          : order[i].state == FTR_STATE_OPEN ? KILLED
                                                             : ENDED;
        ending = own > ending ? own : ending;
    }
    free(order);
    return ending;
}

const char *ftr_run_ending(const struct ftr_surveyed_run *run)
{
    static const char *const activities[] = {
        [FTR_UNHEARD] = "silent", [FTR_STARTS] = "starting", [FTR_RUNS] = "running"};
    static const char *const endings[] = {
        [FINISHED] = "finished", [ENDED] = "ended",     [KILLED] = "killed",
        [FAILED] = "failed",     [ABORTED] = "aborted", [CRASHED] = "crashed"};
    if (run->activity > FTR_UNHEARD)
        return activities[run->activity];
    enum ending ending = ending_of_journals(run);
    if (run->activity && ending <= KILLED)
        return activities[run->activity];
    const struct ftr_launched *failure = ftr_launches_failure(&run->launches);
    if (failure && ending < KILLED)
        ending = WIFSIGNALED(failure->status) ? KILLED : FAILED;
    else if (ending == ENDED && run->launches.count && !run->launches.items->status)
        ending = FINISHED;
    return endings[ending];
}

char *ftr_run_command_line(const struct ftr_surveyed_run *run)
{
    if (run->launches.count)
        return ftr_strdup(run->launches.items->line);
    const struct ftr_surveyed_journal *lowest = run->journals;
    for (size_t i = 1; i < run->journal_count; i++)
        if ((unsigned)run->journals[i].rank < (unsigned)lowest->rank)
            lowest = &run->journals[i];
    struct ftr_reader *reader = lowest ? ftr_reader_open(lowest->path, 0, NULL) : NULL;
    if (!reader)
        return NULL;
    struct ftr_text line = {0};
    FTR_EACH (word, ftr_value_get(ftr_reader_process(reader)->start, "command")) {
        char *text = ftr_value_text(word);
        const char *quote = text && (!*text || strchr(text, ' ')) ? "'" : "";
        ftr_text_printf(&line, "%s%s%s%s", line.size ? " " : "", quote, text ? text : "", quote);
        free(text);
    }
    ftr_reader_close(reader);
    ftr_text_string(&line);
    return line.data;
}

struct ftr_figure ftr_figure_local_time(int64_t wall_ns)
{
    struct ftr_figure figure = {""};
    time_t seconds = wall_ns / 1000000000;
    struct tm parts;
    tzset();
    if (localtime_r(&seconds, &parts))
        (void)strftime(figure.text, sizeof figure.text, "%F %R", &parts);
    return figure;
}

struct ftr_figure ftr_figure_utc_time(int64_t wall_ns)
{
    struct ftr_figure figure = {""};
    time_t seconds = wall_ns / 1000000000;
    struct tm parts;
    if (gmtime_r(&seconds, &parts))
        (void)strftime(figure.text, sizeof figure.text, "%FT%TZ", &parts);
    return figure;
}
