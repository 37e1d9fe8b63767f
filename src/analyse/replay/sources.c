#include "analyse/replay/sources.h"

#include <stdlib.h>

struct opening {
    struct ftr_reader **readers;
    struct ftr_text *problems;
    unsigned flags;
    const uint64_t *chunks_earlier; /* NULL to start at the beginning */
};

static void open_reader(const struct ftr_run_process *process, void *context)
{
    struct opening *opening = context;
    struct ftr_text *problem = &opening->problems[process->index];
    struct ftr_reader *reader = ftr_run_reader(process, opening->flags, problem);
    if (reader && opening->chunks_earlier &&
        !ftr_reader_resume(reader, opening->chunks_earlier[process->index])) {
        ftr_reader_close(reader);
        reader = ftr_run_reader(process, opening->flags, problem);
    }
    if (reader)
        ftr_reader_learn_files(reader);
    opening->readers[process->index] = reader;
}

static void open_all(struct ftr_sources *sources, const struct ftr_run *run, unsigned flags,
                     const uint64_t *chunks_earlier)
{
    *sources = (struct ftr_sources){
        .run = run,
        .readers = ftr_alloc(run->process_count, sizeof(void *)),
        .processes = ftr_alloc(run->process_count, sizeof(void *)),
    };
    struct opening opening = {sources->readers,
                              ftr_alloc(run->process_count, sizeof(struct ftr_text)), flags,
                              chunks_earlier};
    ftr_run_each(run, open_reader, &opening);
    ftr_run_describe_gaps(run, "", &sources->gaps);
    for (size_t i = 0; i < run->process_count; i++) {
        if (sources->readers[i]) {
            sources->processes[sources->count] = &run->processes[i];
            sources->readers[sources->count++] = sources->readers[i];
        } else {
            ftr_text_printable(&sources->gaps, opening.problems[i].data, opening.problems[i].size);
            ftr_text_put(&sources->gaps, "\n");
        }
        ftr_text_free(&opening.problems[i]);
    }
    free(opening.problems);
}

void ftr_sources_open(struct ftr_sources *sources, const struct ftr_run *run, unsigned flags)
{
    open_all(sources, run, flags, NULL);
}

void ftr_sources_resume(struct ftr_sources *sources, const struct ftr_run *run,
                        const uint64_t *chunks_earlier)
{
    open_all(sources, run, 0, chunks_earlier);
}

void ftr_sources_close(struct ftr_sources *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        ftr_reader_close(sources->readers[i]);
    free(sources->readers);
    free(sources->processes);
    ftr_text_free(&sources->gaps);
}

char *ftr_process_label(const struct ftr_run_process *process)
{
    if (process->rank < 0)
        return ftr_format("pid %d on %s", process->pid, process->host);
    if (process->world)
        return ftr_format("world %d rank %d", process->world, process->rank);
    return ftr_format("rank %d", process->rank);
}
