#include "record/identity/job.h"

#include "base/hash.h"
#include "base/settings/options.h"
#include "record/runtime/clock.h"
#include "record/runtime/proc.h"
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_ANCESTORS = 32
};

/* In order of precedence: an MPI's own launcher comes before the batch system that started its
 * daemons. */
static const struct rank_variable {
    const char *rank, *size;
    const char *launcher; /* NULL if several set it */
} rank_variables[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "openmpi"},
    {"PMIX_RANK", "SLURM_STEP_NUM_TASKS", NULL},
    {"PMI_RANK", "PMI_SIZE", NULL},
    {"PMI_ID", "PMI_SIZE", NULL}, /* Hydra with -pmi-port */
    {"PALS_RANKID", "PMI_SIZE", "pals"},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", "flux"},
    {"ALPS_APP_PE", "PMI_SIZE", "alps"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "slurm"},
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static int number(const char *text, int otherwise)
{
    uint64_t value;
    return text && ftr_parse_count(text, &value) && value <= INT_MAX ? (int)value : otherwise;
}

static void mix(uint64_t *hash, const char *text)
{
    *hash = ftr_hash(*hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

static bool is_under_hydra(void)
{
    return variable("MPI_LOCALRANKID") && (variable("PMI_RANK") || variable("PMI_ID"));
}

/* Slurm gives a batch script and an interactive shell the variables of a task too. Steps that such
 * a shell starts inherit SLURM_PTY_PORT, but only the shell's own task has a terminal. */
static bool is_slurm_shell(void)
{
    const char *step = variable("SLURM_STEP_ID");
    if (step ? number(step, -1) < 0 : variable("SLURMD_NODENAME") != NULL)
        return true; /* the ids of Slurm's own steps lie just under 2^32 */
    pid_t pid = number(variable("SLURM_TASK_PID"), 0);
    if (!variable("SLURM_PTY_PORT") || number(variable("SLURM_PROCID"), 0) > 0 || pid == getpid())
        return false;
    struct ftr_proc task;
    return ftr_proc_read(pid, &task) ? task.has_terminal
                                     : number(variable("SLURM_STEP_NUM_TASKS"), 1) == 1;
}

static bool starts_with(const char *text, const char *start)
{
    return text && start && strncmp(text, start, strlen(start)) == 0;
}

static const char *launcher_of(const struct rank_variable *source)
{
    if (source->launcher)
        return source->launcher;
    if (strcmp(source->rank, "PMIX_RANK") == 0)
        return starts_with(variable("PMIX_NAMESPACE"), "slurm.") ? "slurm" : NULL;
    if (is_under_hydra())
        return "hydra";
    return starts_with(variable("PMI_JOBID"), variable("SLURM_JOB_ID")) ? "slurm" : NULL;
}

/* True if the variable was meant for an ancestor: a launcher's daemon, or a shell. */
static bool is_inherited(const struct rank_variable *source, int rank)
{
    const char *launcher = launcher_of(source);
    if (strcmp(source->rank, "PMIX_RANK") == 0 && is_under_hydra())
        return true;
    return launcher && strcmp(launcher, "slurm") == 0 &&
           (is_slurm_shell() || rank != number(variable("SLURM_PROCID"), rank));
}

static void read_rank(struct ftr_job *job)
{
    for (size_t i = 0; i < FTR_COUNT(rank_variables) && job->rank < 0; i++) {
        const struct rank_variable *source = &rank_variables[i];
        int rank = number(variable(source->rank), -1);
        if (rank < 0 || is_inherited(source, rank))
            continue;
        job->rank = rank;
        job->rank_variable = source->rank;
        job->launcher = launcher_of(source);
        job->size = number(variable(source->size), 0);
    }
    if (job->size <= job->rank)
        job->size = 0;
}

/* An id that is not plain ASCII, or that doubles as a job key, appears as a hash. */
static void name(struct ftr_job *job, const char *id, bool secret)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    mix(&job->family, id);
    if (secret || id[strspn(id, plain)] || strlen(id) >= sizeof job->id)
        snprintf(job->id, sizeof job->id, "%08x", (uint32_t)ftr_hash(0, id, strlen(id)));
    else
        snprintf(job->id, sizeof job->id, "%s", id);
}

static bool from_pmix(struct ftr_job *job)
{
    const char *space = variable("PMIX_NAMESPACE");
    if (!space || strncmp(space, "slurm.", 6) == 0)
        return false;
    job->spawned = variable("OMPI_PARENT_PORT");
    mix(&job->world, space);
    const char *at = strrchr(space, '@');
    uint64_t orte_job;
    char *id;
    if (at) { /* PRRTE: prterun-HOST-PID@JOB */
        id = ftr_copy(space, (size_t)(at - space));
        job->spawn_number = number(at + 1, 1) - 1;
    } else if (variable("OMPI_MCA_orte_hnp_uri") && ftr_parse_count(space, &orte_job)) {
        /* ORTE: 16 bits for the launcher, which soon repeat, and 16 for its job. */
        id = ftr_format("%u", (unsigned)(orte_job >> 16));
        job->spawn_number = (int)(orte_job & 0xffff) - 1;
        mix(&job->family, variable("OMPI_MCA_orte_precondition_transports"));
    } else {
        /* The batch job's id is used only in this case, since ranks that mpirun starts through ssh
         * lack the batch system's variables. */
        mix(&job->family, variable("SLURM_JOB_ID"));
        id = ftr_strdup(space);
    }
    mix(&job->family, id);
    const char *pid = at ? strrchr(id, '-') : NULL;
    name(job, pid && pid[1] ? pid + 1 : id, false);
    if (at && !job->spawned && job->spawn_number > 0) /* a later job on a persistent DVM */
        mix(&job->family, space);
    free(id);
    return true;
}

static const char *option(const struct ftr_text *words, const char *wanted)
{
    bool found = false;
    FTR_EACH_WORD(word, words)
    {
        if (found)
            return word;
        found = strcmp(word, wanted) == 0;
    }
    return NULL;
}

/* Hydra sets no job id, but tells each proxy where mpiexec listens. Each spawned world has a port
 * of its own, so FITRACE_JOB is better: this library sets it when mpiexec itself loads it. */
static bool from_hydra(struct ftr_job *job)
{
    if (!variable("MPI_LOCALRANKID"))
        return false;
    struct ftr_text words = {0};
    const char *port = NULL;
    const char *uuid = variable("I_MPI_HYDRA_UUID"), *token = variable("FITRACE_JOB");
    pid_t pid = getppid();
    for (int i = 0; !uuid && !port && pid > 0 && i < MAX_ANCESTORS; i++) {
        ftr_proc_words(pid, "cmdline", &words);
        port = option(&words, "--control-port");
        pid = ftr_proc_parent(pid);
    }
    const char *group = uuid ? variable("HYDRA_BSTRAP_PGID") : option(&words, "--pgid");
    job->spawn_number = number(group, 0);
    job->spawned = job->spawn_number > 0 || number(variable("PMI_SPAWNED"), 0);
    mix(&job->world, group);
    const char *whole = token ? token : uuid ? uuid : port;
    if (whole) {
        mix(&job->family, whole);
        const char *colon = strrchr(whole, ':');
        name(job, colon && colon[1] ? colon + 1 : whole, whole == uuid);
    }
    ftr_text_free(&words);
    return whole;
}

static bool from_variable(struct ftr_job *job, const char *id, bool secret)
{
    if (variable(id))
        name(job, variable(id), secret);
    return variable(id);
}

static bool from_slurm(struct ftr_job *job)
{
    const char *step = variable("SLURM_STEP_ID");
    if (!variable("SLURM_JOB_ID"))
        return false;
    char *id = ftr_format("%s%s%s", variable("SLURM_JOB_ID"), step ? "." : "", step ? step : "");
    name(job, id, false);
    mix(&job->family, variable("SLURM_RESTART_COUNT"));
    job->spawned = number(variable("PMI_SPAWNED"), 0);
    free(id);
    return true;
}

static void stand_alone(struct ftr_job *job)
{
    job->alone = true;
    job->family = ftr_mix(job->family, (uint64_t)ftr_clock_ns(CLOCK_REALTIME));
    mix(&job->family, ftr_host());
    char pid[16];
    snprintf(pid, sizeof pid, "%d", getpid());
    name(job, pid, false);
}

/* The first task of `srun --pty` may be a debugger, and not a shell after all. */
static bool join_step(struct ftr_job *job, int size)
{
    struct ftr_job step = {.size = size, .rank = job->rank};
    if (!variable("SLURM_PTY_PORT") || size != number(variable("SLURM_STEP_NUM_TASKS"), 0) ||
        !from_slurm(&step))
        return false;
    step.world = ftr_mix(0, 2 * (uint64_t)size);
    *job = step;
    return true;
}

void ftr_job_join_anonymous(struct ftr_job *job, int size)
{
    job->alone = false;
    job->anonymous = true;
    job->family = (uint64_t)size;
    mix(&job->family, program_invocation_short_name);
    mix(&job->family, job->rank_variable);
    name(job, "job", false);
}

void ftr_job_join_world(struct ftr_job *job, int size)
{
    if (!join_step(job, size))
        ftr_job_join_anonymous(job, size);
}

void ftr_job_read(struct ftr_job *job)
{
    *job = (struct ftr_job){.rank = -1};
    read_rank(job);
    if (job->rank < 0)
        stand_alone(job);
    else if (!from_hydra(job) && !from_pmix(job) && !from_variable(job, "I_MPI_HYDRA_UUID", true) &&
             !from_variable(job, "PALS_APID", false) && !from_variable(job, "FLUX_JOB_ID", false) &&
             !from_variable(job, "ALPS_APP_ID", false) && !from_slurm(job))
        ftr_job_join_anonymous(job, job->size);
    if (!job->spawned || job->spawn_number < 0)
        job->spawn_number = 0;
    job->world = ftr_mix(job->world, 2 * (uint64_t)job->size + job->spawned);
}

static bool was_given(pid_t pid, const char *entry)
{
    struct ftr_text words = {0};
    bool found = false;
    ftr_proc_words(pid, "environ", &words);
    FTR_EACH_WORD(word, &words)
    {
        found |= strcmp(word, entry) == 0;
    }
    ftr_text_free(&words);
    return found;
}

int64_t ftr_job_task_start_ns(const struct ftr_job *job)
{
    struct ftr_proc task;
    if (!ftr_proc_read(getpid(), &task))
        return ftr_clock_ns(CLOCK_REALTIME);
    const char *rank = job->rank_variable ? variable(job->rank_variable) : NULL;
    if (!rank)
        return task.start_wall_ns;
    char *entry = ftr_format("%s=%s", job->rank_variable, rank);
    for (int i = 0; i < MAX_ANCESTORS && was_given(task.parent, entry); i++)
        if (!ftr_proc_read(task.parent, &task))
            break;
    free(entry);
    return task.start_wall_ns;
}
