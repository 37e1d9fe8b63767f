/* launcher-mismatch: a launcher started several processes, and MPI made each a world of its own. */
#include "analyse/checks/setup/launcher_mismatch.h"

#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include <inttypes.h>
#include <stdlib.h>

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_call_info *inits; /* by task: the first call that started MPI */
};

static const struct launcher {
    const char *fact, *name;
    const char *abi; /* of the MPIs that it starts; NULL if that depends on its options */
} launchers[] = {
    {"openmpi", "Open MPI's mpirun", "openmpi"},
    {"hydra", "Hydra, the mpiexec of MPICH and Intel MPI,", "mpich"},
    {"slurm", "Slurm's srun", NULL},
    {NULL, "the launcher", NULL},
};

static int64_t launched_size(const struct ftr_task *task)
{
    return ftr_value_int(ftr_start_fact(task, "launcher_size"), 0);
}

bool ftr_is_singleton(struct ftr_reader *reader)
{
    const struct ftr_process *process = ftr_reader_process(reader);
    return process->world_size == 1 && ftr_key_int(process->start, "launcher_size", 0) > 1;
}

static void begin(void *self)
{
    struct state *state = self;
    state->inits = ftr_per_task(state->diagnosis, sizeof *state->inits);
}

static void see_init(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_call_info *init = &((struct state *)self)->inits[task->index];
    if (!init->function)
        *init = ftr_call_info_of(call);
}

static uint64_t command_key(const struct ftr_task *task)
{
    uint64_t key = 0;
    FTR_EACH (word, ftr_start_fact(task, "command"))
        key = ftr_mix(key, ftr_text_key(ftr_phrase_value(word)));
    return key;
}

/* A rank of a sound job may start a serial MPI program, which inherits the launcher's variables. */
static bool has_sound_world(const struct ftr_diagnosis *diagnosis, const struct ftr_task *single)
{
    FTR_EACH_TASK (task, diagnosis)
        if (ftr_reader_process(task->reader)->world_size == launched_size(single) &&
            ftr_value_is(ftr_start_fact(task, "rank_source"), "mpi"))
            return true;
    return false;
}

/* The first line of MPI_Get_library_version, up to any comma. */
static const char *phrase_library(const struct ftr_task *task)
{
    char *text = ftr_value_text(ftr_start_fact(task, "mpi_library"));
    if (!text)
        return "its MPI library";
    text[strcspn(text, ",\n")] = '\0';
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    const char *library = ftr_phrase("\"%s\"", ftr_phrase_text(text));
    free(text);
    return library;
}

static const struct launcher *launcher_of(const struct ftr_task *task)
{
    const struct launcher *launcher = launchers;
    while (launcher->fact && !ftr_value_is(ftr_start_fact(task, "launcher"), launcher->fact))
        launcher++;
    return launcher;
}

static bool is_foreign(const struct ftr_task *task)
{
    const char *abi = launcher_of(task)->abi;
    struct ftr_value own = ftr_start_fact(task, "mpi_abi");
    return abi && (ftr_value_is(own, "openmpi") || ftr_value_is(own, "mpich")) &&
           !ftr_value_is(own, abi);
}

static void tell(struct ftr_finding *finding, const struct ftr_task *task)
{
    const struct launcher *launcher = launcher_of(task);
    bool is_srun = launcher->fact && !launcher->abi;
    ftr_finding_line(finding,
                     "the launcher %s not belong to this MPI, so there are %" PRId64
                     " worlds of size 1",
                     finding->severity == FTR_ERROR ? "does" : "may", launched_size(task));
    ftr_finding_line(finding, "%s started %" PRId64 " processes, but the program uses %s",
                     launcher->name, launched_size(task), phrase_library(task));
    ftr_finding_line(finding, is_srun ? "give srun the --mpi that this library needs, such as pmix "
                                        "or pmi2; `srun --mpi=list` shows what there is"
                                      : "start it with the mpirun of the MPI that it was built "
                                        "with, or rebuild it for this one");
}

/* Tasks with different command lines may be meant to run on their own, and a lone process may only
 * have inherited the variables. */
static enum ftr_severity severity_of(const struct ftr_tasks *singles)
{
    const struct ftr_task *first = singles->list[0];
    bool alike = true, several = false;
    FTR_EACH_IN (task, singles) {
        alike &= command_key(task) == command_key(first);
        several |= ftr_value_int(ftr_start_fact(task, "launcher_rank"), 0) !=
                   ftr_value_int(ftr_start_fact(first, "launcher_rank"), 0);
    }
    return is_foreign(first) || (alike && several) ? FTR_ERROR : FTR_WARNING;
}

static void report(struct state *state, const struct ftr_tasks *singles)
{
    struct ftr_finding *finding =
        ftr_report(state->diagnosis, "launcher-mismatch", severity_of(singles), FTR_CAUSE, 0);
    tell(finding, singles->list[0]);
    FTR_EACH_IN (task, singles) {
        const struct ftr_call_info *init = &state->inits[task->index];
        ftr_finding_blame(finding, task);
        ftr_finding_time(finding, task, 0);
        if (init->function && !finding->site_count)
            ftr_finding_line(finding, "each became rank 0 of 1 in %s", ftr_phrase_call(task, init));
        ftr_finding_site(finding, task, init->site);
    }
    finding->world = 0;
}

static void conclude(void *self)
{
    struct state *state = self;
    struct ftr_tasks singles = {0};
    FTR_EACH_TASK (task, state->diagnosis)
        if (ftr_is_singleton(task->reader))
            ftr_tasks_add(&singles, task);
    if (singles.count && !has_sound_world(state->diagnosis, singles.list[0]))
        report(state, &singles);
    free(singles.list);
}

const struct ftr_check ftr_check_launcher_mismatch = {
    .size = sizeof(struct state),
    .watch = {.entered = see_init, .entered_roles = FTR_ROLE(init)},
    .begin = begin,
    .conclude = conclude,
};
