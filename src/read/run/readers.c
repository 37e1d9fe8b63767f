/* Opens the readers of a run's processes, one at a time or on all cores. */
#include "read/run/run.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    MAX_THREADS = 64
};

struct ftr_reader *ftr_run_reader(const struct ftr_run_process *process, unsigned flags,
                                  struct ftr_text *problem)
{
    return ftr_reader_open_known(process->path, process->pid, process->first, flags, problem);
}

struct pool {
    const struct ftr_run *run;
    void (*work)(const struct ftr_run_process *process, void *context);
    void *context;
    atomic_size_t next;
};

static void *work_until_done(void *argument)
{
    struct pool *pool = argument;
    for (size_t index; (index = pool->next++) < pool->run->process_count;)
        pool->work(&pool->run->processes[index], pool->context);
    return NULL;
}

void ftr_run_each(const struct ftr_run *run,
                  void (*work)(const struct ftr_run_process *process, void *context), void *context)
{
    struct pool pool = {run, work, context, 0};
    cpu_set_t allowed;
    size_t wanted = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? (size_t)CPU_COUNT(&allowed)
                        : MAX_THREADS;
    pthread_t threads[MAX_THREADS];
    size_t count = 0;
    while (count + 1 < wanted && count + 1 < run->process_count && count < MAX_THREADS &&
           pthread_create(&threads[count], NULL, work_until_done, &pool) == 0)
        count++;
    work_until_done(&pool);
    while (count)
        pthread_join(threads[--count], NULL);
}
