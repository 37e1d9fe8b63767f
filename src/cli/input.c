#include "cli/input.h"

#include "analyse/clocks/clocks.h"
#include "analyse/findings/phrases.h"
#include "base/runs.h"
#include "pack/unpack.h"
#include "read/file/packed.h"
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CALLS_PER_STEP = 10000,
    CLOCK_NOISE_NS = 1000,
};

static struct ftr_run *open_input(const char *where, bool or_failure)
{
    struct ftr_text problem = {0};
    struct ftr_run *run = ftr_is_pack(where) ? ftr_pack_open(where, or_failure, &problem)
                          : or_failure       ? ftr_run_open_or_failure(where, &problem)
                                             : ftr_run_open(where, &problem);
    if (!run)
        ftr_fail("%s", ftr_text_string(&problem));
    ftr_text_free(&problem);
    return run;
}

struct ftr_run *ftr_input_run(const char *where)
{
    return open_input(where, false);
}

struct ftr_run *ftr_input_run_or_failure(const char *where)
{
    return open_input(where, true);
}

struct ftr_run *ftr_input_run_beside(const char *where, const char *other)
{
    size_t size = strlen(where);
    char *runs = ftr_runs_folder(getenv("FITRACE_DIR"), NULL);
    char *first = ftr_run_path(runs, where, 1);
    bool is_first = strncmp(other, where, size) == 0 && other[size] &&
                    ftr_is_run_suffix(other + size) && access(other, F_OK) != 0 &&
                    access(first, F_OK) == 0;
    struct ftr_run *run = ftr_input_run(is_first ? first : where);
    free(first);
    free(runs);
    return run;
}

void ftr_input_cite(const struct ftr_run *run, const char *lead, struct ftr_text *out)
{
    ftr_text_printf(out, "%s run ", lead);
    ftr_run_describe(run, out);
    ftr_text_put(out, "\n");
}

void ftr_input_cite_for_file(const struct ftr_run *run, const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0 ||
        (lstat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        return;
    struct ftr_text out = {0};
    ftr_input_cite(run, "Read", &out);
    ftr_print(&out);
    ftr_text_free(&out);
}

void ftr_input_sources(struct ftr_sources *sources, const struct ftr_run *run)
{
    ftr_sources_open(sources, run, 0);
    if (sources->count)
        return;
    ftr_input_warn_of_gaps(sources);
    ftr_fail("no journal in %s can be read", run->path);
}

void ftr_input_align_clocks(struct ftr_run *run)
{
    int64_t shortfall = ftr_clocks_align(run);
    if (shortfall > CLOCK_NOISE_NS)
        ftr_warn("a host's clock changed its pace or was set during the run, so a message may seem "
                 "to arrive up to %s before it was sent",
                 ftr_phrase_duration(shortfall));
}

uint64_t ftr_input_bytes(const struct ftr_run *run)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < run->process_count; i++) {
        const struct ftr_packed_file *packed = ftr_packed_find(run->processes[i].path);
        struct stat status;
        if (!packed && stat(run->processes[i].path, &status) != 0)
            return UINT64_MAX;
        /* A journal has holes. */
        bytes += packed ? packed->size : (uint64_t)status.st_blocks * S_BLKSIZE;
    }
    return bytes;
}

void ftr_input_warn_of_gaps(const struct ftr_sources *sources)
{
    ftr_warn_of_each(sources->gaps.data, sources->gaps.size);
}

static void count_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    (void)self, (void)task, (void)call;
    static unsigned calls;
    if (++calls % CALLS_PER_STEP == 0)
        ftr_progress_add(CALLS_PER_STEP);
}

const struct ftr_observer ftr_progress_observer = {.returned = count_call,
                                                   .layer_call = count_call};
