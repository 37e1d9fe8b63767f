/* Opens the readers of a run's processes, one at a time or on all cores. */
#include "read/run/run.h"

#include "read/file/source.h"
#include "read/run/folders.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_THREADS = 64
};

static bool is_journal_of(char *path, const struct ftr_run_process *process)
{
    struct ftr_source source = {.path = ftr_strdup(path)};
    struct ftr_text ignored = {0};
    bool same = ftr_source_open(&source, &ignored) && (int)source.header.pid == process->pid &&
                source.header.first.wall_ns == process->start_wall_ns;
    ftr_text_free(&ignored);
    free(source.path);
    return same;
}

struct ftr_reader *ftr_run_reader(const struct ftr_run_process *process, unsigned flags,
                                  struct ftr_text *problem)
{
    const char *path = process->path;
    struct ftr_paths journals = {0};
    if (process->state == FTR_STATE_OPEN && access(path, F_OK) != 0) {
        char *folder = ftr_copy(path, (size_t)(strrchr(path, '/') - path));
        journals = ftr_folder_journals(folder);
        free(folder);
    }
    for (size_t i = 0; i < journals.count && path == process->path; i++)
        if (is_journal_of(journals.items[i], process))
            path = journals.items[i];
    struct ftr_reader *reader = ftr_reader_open(path, flags, problem);
    ftr_paths_free(&journals);
    return reader;
}

struct crew {
    const struct ftr_run *run;
    void (*work)(const struct ftr_run_process *process, void *context);
    void *context;
    atomic_size_t next;
};

static void *take_turns(void *argument)
{
    struct crew *crew = argument;
    for (size_t index; (index = crew->next++) < crew->run->process_count;)
        crew->work(&crew->run->processes[index], crew->context);
    return NULL;
}

void ftr_run_each(const struct ftr_run *run,
                  void (*work)(const struct ftr_run_process *process, void *context), void *context)
{
    struct crew crew = {run, work, context, 0};
    cpu_set_t allowed;
    size_t wanted = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? (size_t)CPU_COUNT(&allowed)
                        : MAX_THREADS;
    pthread_t threads[MAX_THREADS];
    size_t count = 0;
    while (count + 1 < wanted && count + 1 < run->process_count && count < MAX_THREADS &&
           pthread_create(&threads[count], NULL, take_turns, &crew) == 0)
        count++;
    take_turns(&crew);
    while (count)
        pthread_join(threads[--count], NULL);
}
