#include "read/run/run.h"

#include "base/find.h"
#include "base/runs.h"
#include "read/file/packed.h"
#include "read/file/source.h"
#include "read/run/folders.h"
#include <stdlib.h>
#include <time.h>

enum {
    LONGEST_LIST = 1 << 20 /* of a pack's unreadable journals */
};

struct builder {
    struct ftr_run *run;
    size_t process_capacity, unreadable_capacity;
};

static void add_unreadable(struct builder *builder, const char *path, const char *problem)
{
    struct ftr_run *run = builder->run;
    FTR_RESERVE(run->unreadable, builder->unreadable_capacity, run->unreadable_count + 1);
    run->unreadable[run->unreadable_count++] =
        (struct ftr_run_unreadable){ftr_strdup(path), ftr_strdup(problem)};
}

static void add_journal(struct builder *builder, const char *path)
{
    struct ftr_run *run = builder->run;
    struct ftr_source source = {.path = ftr_strdup(path)};
    struct ftr_text problem = {0};
    if (!ftr_source_open(&source, &problem)) {
        add_unreadable(builder, path, ftr_text_string(&problem));
        ftr_text_free(&problem);
        free(source.path);
        return;
    }
    const struct ftr_header *header = &source.header;
    FTR_RESERVE(run->processes, builder->process_capacity, run->process_count + 1);
    run->processes[run->process_count++] = (struct ftr_run_process){
        .path = source.path,
        .host = ftr_strdup(header->host),
        .rank = header->rank,
        .world = header->world,
        .world_size = header->world_size,
        .pid = (int)header->pid,
        .state = header->state,
        .first = header->first,
        .start_wall_ns = header->first.wall_ns,
        .drift = ftr_drift_of(header),
    };
}

static void free_process(struct ftr_run_process *process)
{
    free(process->path);
    free(process->host);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_rank(const void *left, const void *right)
{
    const struct ftr_run_process *a = left, *b = right;
    if ((a->rank < 0) != (b->rank < 0))
        return a->rank < 0 ? 1 : -1;
    return a->world != b->world ? COMPARE(a->world, b->world) : COMPARE(a->rank, b->rank);
}

static int by_rank_and_start(const void *left, const void *right)
{
    const struct ftr_run_process *a = left, *b = right;
    int order = by_rank(a, b);
    order = order ? order : COMPARE(a->start_wall_ns, b->start_wall_ns);
    return order ? order : strverscmp(a->path, b->path);
}

/* Keeps the first journal of each rank. */
static void sort_processes(struct builder *builder)
{
    struct ftr_run *run = builder->run;
    if (!run->process_count)
        return;
    qsort(run->processes, run->process_count, sizeof *run->processes, by_rank_and_start);
    size_t kept = 1;
    for (size_t i = 1; i < run->process_count; i++) {
        struct ftr_run_process *process = &run->processes[i], *last = &run->processes[kept - 1];
        bool is_copy = process->pid == last->pid && process->start_wall_ns == last->start_wall_ns;
        if (by_rank(process, last) != 0 || (process->rank < 0 && !is_copy)) {
            run->processes[kept++] = *process;
            continue;
        }
        if (!is_copy)
            add_unreadable(builder, process->path, "a second journal of its rank, left out");
        free_process(process);
    }
    run->process_count = kept;
}

/* Adds a folder's processes, unless one of their ranks is there already: then it is another run. */
static void add_folder(struct builder *builder, const char *folder)
{
    struct ftr_run *run = builder->run;
    size_t known = run->process_count, known_unreadable = run->unreadable_count;
    struct ftr_paths journals = ftr_folder_journals(folder);
    for (size_t i = 0; i < journals.count; i++)
        add_journal(builder, journals.items[i]);
    ftr_paths_free(&journals);
    bool overlaps = false;
    for (size_t i = known; known && i < run->process_count && !overlaps; i++)
        overlaps = run->processes[i].rank >= 0 && bsearch(&run->processes[i], run->processes, known,
                                                          sizeof *run->processes, by_rank);
    while (overlaps && run->process_count > known)
        free_process(&run->processes[--run->process_count]);
    while (overlaps && run->unreadable_count > known_unreadable) {
        free(run->unreadable[--run->unreadable_count].path);
        free(run->unreadable[run->unreadable_count].problem);
    }
    sort_processes(builder);
}

static void free_worlds(struct ftr_run *run)
{
    for (size_t i = 0; i < run->world_count; i++)
        ftr_ranks_free(&run->worlds[i].missing);
    free(run->worlds);
    run->worlds = NULL;
    run->world_count = 0;
}

/* Returns true if any rank is missing. */
static bool list_worlds(struct ftr_run *run)
{
    free_worlds(run);
    size_t capacity = 0;
    bool incomplete = false;
    for (size_t i = 0; i < run->process_count && run->processes[i].rank >= 0;) {
        FTR_RESERVE(run->worlds, capacity, run->world_count + 1);
        struct ftr_run_world *world = &run->worlds[run->world_count++];
        *world = (struct ftr_run_world){.number = run->processes[i].world, .first = i};
        int last = -1;
        for (; i < run->process_count && run->processes[i].rank >= 0 &&
               run->processes[i].world == world->number;
             i++) {
            const struct ftr_run_process *process = &run->processes[i];
            if (process->world_size > world->size)
                world->size = process->world_size;
            ftr_ranks_add(&world->missing, last + 1, process->rank - 1);
            last = process->rank;
            world->count++;
        }
        if (!world->size)
            ftr_ranks_free(&world->missing);
        else if (last < world->size)
            ftr_ranks_add(&world->missing, last + 1, world->size - 1);
        incomplete |= world->missing.count > 0;
    }
    return incomplete;
}

/* Adds the newest run below the folder. It may lie in several folders, one copied from each host.
 */
static void add_newest_below(struct builder *builder)
{
    struct ftr_run *run = builder->run;
    struct ftr_paths below = ftr_folders_below(run->path, FTR_GATHERED_DEPTH);
    size_t parts = 0;
    for (size_t i = 0; i < below.count; i++) {
        const char *first = below.items[0], *other = below.items[i];
        bool is_part = strcmp(basename(first), basename(other)) == 0 ||
                       ftr_folders_share_job(first, other) ||
                       (!ftr_folder_lists_jobs(first) && !ftr_folder_lists_jobs(other));
        size_t before = run->process_count;
        if (is_part)
            add_folder(builder, other);
        parts += run->process_count > before;
    }
    if (parts == 1) {
        free(run->path);
        run->path = ftr_strdup(below.items[0]);
    }
    ftr_paths_free(&below);
}

/* Adds the folders beside and below this one that list the same job. Hosts with disks of their own
 * may name one run differently, as when it has several programs. */
static void add_neighbours(struct builder *builder)
{
    const char *path = builder->run->path;
    char *parent = ftr_copy(path, (size_t)(basename(path) - path - 1));
    struct ftr_paths lists[] = {ftr_folders_below(path, FTR_GATHERED_DEPTH),
                                ftr_folder_lists_jobs(path) ? ftr_folders_below(parent, 1)
                                                            : (struct ftr_paths){0}};
    for (size_t list = 0; list < FTR_COUNT(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            const char *other = lists[list].items[i];
            if (strcmp(other, path) != 0 && ftr_folders_share_job(path, other))
                add_folder(builder, other);
        }
        ftr_paths_free(&lists[list]);
    }
    free(parent);
}

static int by_host(const void *left, const void *right)
{
    return strverscmp((*(struct ftr_run_process *const *)left)->host,
                      (*(struct ftr_run_process *const *)right)->host);
}

static void place_on_time_line(struct ftr_run *run)
{
    struct ftr_run_process **sorted = ftr_alloc(run->process_count, sizeof(void *));
    run->start_wall_ns = INT64_MAX;
    for (size_t i = 0; i < run->process_count; i++) {
        sorted[i] = &run->processes[i];
        sorted[i]->index = i;
        if (sorted[i]->start_wall_ns < run->start_wall_ns)
            run->start_wall_ns = sorted[i]->start_wall_ns;
    }
    qsort(sorted, run->process_count, sizeof(void *), by_host);
    for (size_t i = 0; i < run->process_count; i++) {
        run->host_count += !i || by_host(&sorted[i - 1], &sorted[i]) != 0;
        sorted[i]->host_index = run->host_count - 1;
        sorted[i]->offset = sorted[i]->start_wall_ns - run->start_wall_ns;
    }
    free(sorted);
}

/* True for the run of a command that traced no process, unlike one whose journals were deleted. */
static bool is_untraced(const struct ftr_run *run)
{
    struct ftr_job_entries jobs = ftr_jobs_read(run->path);
    bool untraced = run->launches.count && (run->is_packed || (jobs.count && !jobs.items->family));
    free(jobs.items);
    return untraced;
}

static void explain_emptiness(const struct ftr_run *run, struct ftr_text *problem)
{
    const char *path = run->unreadable_count ? run->unreadable[0].path : run->path;
    ftr_text_put(problem, run->unreadable_count ? "cannot read " : "no run in ");
    ftr_text_printable(problem, path, strlen(path));
    if (run->unreadable_count) {
        ftr_text_printf(problem, ": %s", run->unreadable[0].problem);
    } else if (is_untraced(run)) {
        ftr_text_put(problem, ": ");
        ftr_launched_describe(run->launches.items, problem);
        ftr_text_put(problem, ", and left no trace. To read an earlier run, give its name. If "
                              "FITRACE_DIR is not shared, copy every host's folder into this one");
    } else {
        ftr_text_put(problem, ": it holds no " FTR_JOURNAL_SUFFIX " file. Copy a run's whole "
                              "folder, or trace a job with `fitrace run mpirun ...`");
    }
}

static struct ftr_run *complete(struct ftr_run *run, bool or_failure, struct ftr_text *problem)
{
    if (!run->process_count &&
        !(or_failure && is_untraced(run) && ftr_launches_failure(&run->launches))) {
        if (problem)
            explain_emptiness(run, problem);
        ftr_run_close(run);
        return NULL;
    }
    if (!run->launches.text.data)
        run->launches = ftr_launches_read(run->path);
    list_worlds(run);
    if (run->process_count)
        place_on_time_line(run);
    else
        run->start_wall_ns = run->launches.items->start_wall_ns;
    return run;
}

static struct ftr_run *open_run(const char *where, bool or_failure, struct ftr_text *problem)
{
    char *path = ftr_folder_resolve(where, problem);
    if (!path)
        return NULL;
    struct ftr_run *run = ftr_alloc(1, sizeof *run);
    struct builder builder = {.run = run};
    run->path = path;
    run->launches = ftr_launches_read(path);
    add_folder(&builder, path);
    if (!run->process_count && !run->unreadable_count)
        add_newest_below(&builder);
    else if (list_worlds(run))
        add_neighbours(&builder);
    run->name = basename(run->path);
    return complete(run, or_failure, problem);
}

static void add_left_out(struct builder *builder)
{
    struct ftr_text list = {0};
    char *file = ftr_format("%s/" FTR_UNREADABLE_FILE, builder->run->path);
    ftr_packed_load(file, LONGEST_LIST, &list);
    const char *at = ftr_text_string(&list), *end = at + list.size;
    for (const char *why; at < end && (why = at + strlen(at) + 1) < end;
         at = why + strlen(why) + 1) {
        struct ftr_text problem = {0};
        char *path = ftr_format("%s/%s", builder->run->path, at);
        ftr_text_printable(&problem, why, strlen(why));
        add_unreadable(builder, path, ftr_text_string(&problem));
        ftr_text_free(&problem);
        free(path);
    }
    ftr_text_free(&list);
    free(file);
}

struct ftr_run *ftr_run_open_packed(const char *path, const char *name, bool or_failure,
                                    struct ftr_text *problem)
{
    struct ftr_run *run = ftr_alloc(1, sizeof *run);
    struct builder builder = {.run = run};
    size_t size = strlen(path);
    run->is_packed = true;
    run->path = ftr_format("%s%c%s", path, 0, name); /* one block holds both */
    run->name = run->path + size + 1;
    run->launches = ftr_launches_read(path);
    for (const struct ftr_packed_file *file = ftr_packed_first(); file; file = file->hh.next)
        if (strncmp(file->path, path, size) == 0 && file->path[size] == '/' &&
            ftr_ends_with(file->path, FTR_JOURNAL_SUFFIX))
            add_journal(&builder, file->path);
    sort_processes(&builder);
    add_left_out(&builder);
    return complete(run, or_failure, problem);
}

struct ftr_run *ftr_run_open(const char *where, struct ftr_text *problem)
{
    return open_run(where, false, problem);
}

struct ftr_run *ftr_run_open_or_failure(const char *where, struct ftr_text *problem)
{
    return open_run(where, true, problem);
}

void ftr_run_describe(const struct ftr_run *run, struct ftr_text *out)
{
    char started[64] = "an unknown time";
    time_t seconds = run->start_wall_ns / 1000000000;
    struct tm local;
    tzset();
    if (localtime_r(&seconds, &local))
        strftime(started, sizeof started, "%F %T %Z", &local);
    ftr_text_printable(out, run->name, strlen(run->name));
    ftr_text_printf(out, ", started %s", started);
}

void ftr_run_close(struct ftr_run *run)
{
    if (!run)
        return;
    for (size_t i = 0; i < run->process_count; i++)
        free_process(&run->processes[i]);
    for (size_t i = 0; i < run->unreadable_count; i++) {
        free(run->unreadable[i].path);
        free(run->unreadable[i].problem);
    }
    free_worlds(run);
    ftr_launches_free(&run->launches);
    free(run->processes);
    free(run->unreadable);
    free(run->path);
    free(run);
}

const struct ftr_run_process *ftr_run_find(const struct ftr_run *run, int world, int rank)
{
    struct ftr_run_process key = {.world = world, .rank = rank};
    return rank < 0 ? NULL : bsearch(&key, run->processes, run->process_count, sizeof key, by_rank);
}
