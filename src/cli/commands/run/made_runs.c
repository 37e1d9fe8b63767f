#include "cli/commands/run/made_runs.h"

#include "analyse/checks/setup/launcher_mismatch.h"
#include "analyse/roles/shape.h"
#include "base/io.h"
#include "base/runs.h"
#include "cli/terminal.h"
#include "format/presence.h"
#include "read/render/complete.h"
#include "read/run/collect.h"
#include "read/run/run.h"
#include <dirent.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUNDS = 4,
    HEARTBEATS_US = 1500000, /* a journal on a network file system is copied once a second */
};

static int by_path(const void *left, const void *right)
{
    return strcmp(((const struct ftr_listed_run *)left)->path,
                  ((const struct ftr_listed_run *)right)->path);
}

void ftr_run_list_read(struct ftr_run_list *list, const char *runs)
{
    *list = (struct ftr_run_list){.runs = ftr_strdup(runs)};
    FTR_RESERVE(list->folders, list->capacity, 1);
    DIR *folder = opendir(runs);
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        char *path = ftr_format("%s/%s", runs, entry->d_name);
        char *jobs = ftr_format("%s/" FTR_JOBS_FILE, path);
        struct stat status, own;
        bool is_run = entry->d_name[0] != '.' && strcmp(entry->d_name, FTR_LATEST) != 0 &&
                      stat(jobs, &status) == 0 && stat(path, &own) == 0;
        free(jobs);
        if (!is_run) {
            free(path);
            continue;
        }
        FTR_RESERVE(list->folders, list->capacity, list->count + 1);
        list->folders[list->count++] = (struct ftr_listed_run){
            path, ftr_file_mtime(&own) + ftr_file_mtime(&status) + (uint64_t)status.st_size};
    }
    if (folder)
        closedir(folder);
    qsort(list->folders, list->count, sizeof *list->folders, by_path);
}

void ftr_run_list_free(struct ftr_run_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->folders[i].path);
    free(list->folders);
    free(list->runs);
}

/* Completes the processes of one run, in rounds, until none of them seems to be running. */
struct completion {
    const struct ftr_launched *command;
    bool reads_endings;
    struct watched {
        bool done, seen, counted;
        int64_t last_seen;
    } * processes;
    atomic_size_t ours, still_running, failed, singletons;
};

/* Asking after each remote process would take a heartbeat apiece, so all are watched at once. A
 * command that succeeded may have left its job in the background, where an idle rank is quiet. */
static bool may_be_running(const struct completion *completion, struct watched *watched,
                           const char *path, struct ftr_reader *reader)
{
    const struct ftr_process *process = ftr_reader_process(reader);
    enum ftr_life life = ftr_life_at(path);
    if (life == FTR_LIFE_RUNS || life == FTR_LIFE_GONE)
        return life == FTR_LIFE_RUNS;
    bool changed = !watched->seen || watched->last_seen != process->last_seen;
    watched->seen = true;
    watched->last_seen = process->last_seen;
    return changed || (life == FTR_LIFE_QUIET && !completion->command->status);
}

static bool is_within(const char *launch, const struct ftr_launched *command)
{
    return launch && strncmp(launch, command->launch, strlen(command->launch)) == 0;
}

/* A process with no rank may exit with any status, as when a script asks for a provider. One that
 * became another program leaves its journal open. */
static bool has_failed(struct ftr_reader *reader)
{
    const struct ftr_process *facts = ftr_reader_process(reader);
    bool exited = false, replaced = false, failed = false;
    for (const struct ftr_item *item; (item = ftr_reader_next(reader));) {
        int64_t status =
            ftr_item_is_event(item, "end") ? ftr_key_int(item->body, "exit_status", -1) : -1;
        exited |= status >= 0;
        if (ftr_item_is_event(item, "exec"))
            replaced = !ftr_key_int(item->body, "errno", 0);
        failed |= (status > 0 && facts->rank >= 0) || ftr_item_is_event(item, "crash") ||
                  (ftr_item_is_event(item, "error") && ftr_key_int(item->body, "fatal", 0));
    }
    if (facts->state == FTR_STATE_OPEN)
        return failed || !replaced;
    return failed || (!exited && facts->state == FTR_STATE_ENDED && facts->rank >= 0);
}

static void complete_process(const struct ftr_run_process *process, void *context)
{
    struct completion *completion = context;
    struct watched *watched = &completion->processes[process->index];
    if (watched->done)
        return;
    struct ftr_text problem = {0};
    struct ftr_reader *reader = ftr_run_reader(process, FTR_READ_TAIL, &problem);
    watched->done = true;
    if (reader) {
        const struct ftr_process *facts = ftr_reader_process(reader);
        struct ftr_value environment = ftr_value_get(facts->start, "environment");
        char *launch = ftr_value_text(ftr_value_get(environment, "FITRACE_LAUNCH"));
        bool ours = is_within(launch, completion->command);
        free(launch);
        bool is_open = facts->state == FTR_STATE_OPEN;
        completion->ours += ours && !watched->counted;
        completion->singletons += ours && !watched->counted && ftr_is_singleton(reader);
        watched->counted = true;
        watched->done =
            !ours || !is_open || !may_be_running(completion, watched, process->path, reader);
        completion->still_running += !watched->done;
        if (ours && watched->done) {
            if (!completion->failed)
                completion->failed += (is_open || completion->reads_endings) && has_failed(reader);
            ftr_collect_after_launcher(reader);
            if (!ftr_complete_yaml(process->path, false, &problem))
                ftr_warn("cannot complete the YAML of %s: %s", process->path,
                         ftr_text_string(&problem));
        }
        ftr_reader_close(reader);
    }
    ftr_text_free(&problem);
}

static void complete_run(const struct ftr_run *run, struct completion *completion)
{
    completion->processes = ftr_alloc(run->process_count, sizeof *completion->processes);
    for (int round = 0; round < ROUNDS && (!round || completion->still_running); round++) {
        if (round)
            usleep(HEARTBEATS_US);
        completion->still_running = 0;
        ftr_run_each(run, complete_process, completion);
    }
    free(completion->processes);
}

/* The command may be a script that uses `fitrace run` itself. */
static void add_if_made(struct ftr_made_runs *made, const char *path, struct completion *completion)
{
    struct ftr_run *run = ftr_run_open_or_failure(path, NULL);
    if (!run)
        return;
    if (run->process_count)
        complete_run(run, completion);
    const struct ftr_launched *inner = ftr_launches_failure(&run->launches);
    bool inner_failed = inner && is_within(inner->launch, completion->command);
    if (completion->ours || inner_failed) {
        FTR_RESERVE(made->items, made->capacity, made->count + 1);
        made->items[made->count++] = (struct ftr_made_run){
            ftr_strdup(run->path), run->start_wall_ns, completion->failed || inner_failed,
            .has_only_singletons = completion->singletons == completion->ours};
    }
    ftr_run_close(run);
}

static bool has_changed(const struct ftr_run_list *before, const struct ftr_listed_run *now)
{
    const struct ftr_listed_run *old =
        bsearch(now, before->folders, before->count, sizeof *now, by_path);
    return !old || old->changed != now->changed;
}

static int oldest_first(const void *left, const void *right)
{
    const struct ftr_made_run *a = left, *b = right;
    return (a->start_wall_ns > b->start_wall_ns) - (a->start_wall_ns < b->start_wall_ns);
}

struct ftr_made_runs ftr_made_runs_find(const struct ftr_run_list *before,
                                        const struct ftr_launched *command)
{
    struct ftr_made_runs made = {0};
    struct ftr_run_list after;
    ftr_collect_all_journals();
    ftr_run_list_read(&after, before->runs);
    size_t changed = 0;
    for (size_t i = 0; i < after.count; i++)
        changed += has_changed(before, &after.folders[i]);
    /* With a single run, the command's status says whether it failed, so no rank's end is read. */
    for (size_t i = 0; i < after.count; i++)
        if (has_changed(before, &after.folders[i]))
            add_if_made(&made, after.folders[i].path,
                        &(struct completion){.command = command, .reads_endings = changed > 1});
    if (made.count)
        qsort(made.items, made.count, sizeof *made.items, oldest_first);
    ftr_run_list_free(&after);
    return made;
}

void ftr_made_runs_free(struct ftr_made_runs *made)
{
    for (size_t i = 0; i < made->count; i++)
        free(made->items[i].path);
    free(made->items);
}
