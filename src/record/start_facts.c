#include "record/start_facts.h"

#include "base/settings/options.h"
#include "base/settings/secret.h"
#include "record/encoding/event.h"
#include "record/journal/budget.h"
#include "record/runtime/proc.h"
#include "record/runtime/settings.h"
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_CPUS = 8192,
    MAX_ARGUMENTS = 256,
    LONGEST_VALUE = 4096,
};

/* How the variables begin that `start` records. */
static const char RECORDED[] = "FITRACE_ FI_ OFI_ OMPI_MCA_ OPAL_ PRTE_MCA_ PMIX_MCA_ MPIR_ MPICH_ "
                               "I_MPI_ MV2_ MVP_ UCX_ PSM_ PSM2_ PSM3_ ROMIO_ SLINGSHOT_ HYDRA_ "
                               "OMP_NUM_T OMP_PROC_B OMP_PLAC MPIEXEC_ LD_PRELOAD= SLURM_MPI_TYPE=";

/* Among those, what launchers set to wire up one job, which configures nothing. */
static const char WIRING[] = "OMPI_MCA_orte_ OMPI_MCA_ess OMPI_MCA_initial_wdir= "
                             "OMPI_MCA_PREFIXES= I_MPI_INFO_ HYDRA_BSTRAP_ FITRACE_JOB=";

/* A long value is cut after its secrets are hidden, since half a URL hides nothing. */
static void put_shortened(struct ftr_thread *thread, const char *name, const char *value)
{
    struct ftr_text shown = {0};
    if (ftr_settings.show_secrets)
        ftr_text_put(&shown, value);
    else
        ftr_text_add_without_secrets(&shown, name, value);
    if (shown.size > LONGEST_VALUE) {
        shown.size = LONGEST_VALUE;
        ftr_text_put(&shown, "...");
    }
    ftr_put_string(thread, ftr_text_string(&shown));
    ftr_text_free(&shown);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void put_environment(struct ftr_thread *thread)
{
    char **names = NULL;
    size_t count = 0, capacity = 0;
    for (char **entry = environ; entry && *entry; entry++) {
        size_t size = strcspn(*entry, "=");
        if (ftr_has_prefix_of(RECORDED, *entry) &&
            (!ftr_has_prefix_of(WIRING, *entry) || ftr_is_secret_name(*entry, size))) {
            FTR_RESERVE(names, capacity, count + 1);
            names[count++] = ftr_copy(*entry, size);
        }
    }
    if (count)
        qsort(names, count, sizeof *names, by_text);
    ftr_put_key(thread, "environment");
    ftr_put_map(thread);
    for (size_t i = 0; i < count; i++) {
        const char *value = getenv(names[i]);
        if (value && (i + 1 == count || strcmp(names[i], names[i + 1]) != 0)) {
            ftr_put_key(thread, names[i]);
            put_shortened(thread, names[i], value);
        }
        free(names[i]);
    }
    ftr_put_end(thread);
    free(names);
}

static void put_command(struct ftr_thread *thread)
{
    struct ftr_text words = {0};
    const char *before = "";
    int count = 0;
    ftr_proc_words(getpid(), "cmdline", &words);
    ftr_put_key(thread, "command");
    ftr_put_list(thread);
    FTR_EACH_WORD(word, &words)
    {
        if (++count <= MAX_ARGUMENTS + 1)
            put_shortened(thread, before, count > MAX_ARGUMENTS ? "..." : word);
        before = word;
    }
    ftr_put_end(thread);
    ftr_text_free(&words);
}

static void put_binding(struct ftr_thread *thread)
{
    cpu_set_t allowed[MAX_CPUS / CPU_SETSIZE];
    ftr_put_key_int(thread, "online_cpus", sysconf(_SC_NPROCESSORS_ONLN));
    if (sched_getaffinity(0, sizeof allowed, allowed) != 0)
        return;
    struct ftr_ranks cpus = {0};
    struct ftr_text list = {0};
    for (int cpu = 0; cpu < MAX_CPUS; cpu++)
        if (CPU_ISSET_S(cpu, sizeof allowed, allowed))
            ftr_ranks_add(&cpus, cpu, cpu);
    ftr_ranks_print(&list, &cpus, 0);
    ftr_put_key_string(thread, "cpus", ftr_text_string(&list));
    ftr_text_free(&list);
    ftr_ranks_free(&cpus);
}

void ftr_start_facts_update_binding(struct ftr_thread *thread)
{
    struct ftr_event facts = ftr_facts_begin(thread);
    put_binding(thread);
    ftr_facts_end(thread, facts);
}

void ftr_start_facts_write(struct ftr_thread *thread)
{
    struct ftr_event facts = ftr_facts_begin(thread);
    put_command(thread);
    ftr_put_key_int(thread, "parent_pid", getppid());
    put_binding(thread);
    if (ftr_settings.calls)
        ftr_put_key_string(thread, "calls_filter", ftr_settings.calls);
    if (ftr_settings.ranks)
        ftr_put_key_string(thread, "ranks_filter", ftr_settings.ranks);
    put_environment(thread);
    ftr_facts_end(thread, facts);
}

void ftr_start_facts_update_budget(struct ftr_thread *thread)
{
    if (ftr_settings.has_max_size && (ftr_settings.has_max_yaml || !ftr_settings.yaml))
        return;
    struct ftr_event facts = ftr_facts_begin(thread);
    ftr_put_key(thread, "budget");
    ftr_put_map(thread);
    ftr_put_key_int(thread, "share", (int64_t)ftr_budget.share);
    if (ftr_budget.journal < ftr_settings.max_size)
        ftr_put_key_int(thread, "journal", (int64_t)ftr_budget.journal);
    if (ftr_budget.yaml && ftr_budget.yaml < ftr_settings.max_yaml)
        ftr_put_key_int(thread, "yaml", (int64_t)ftr_budget.yaml);
    ftr_put_end(thread);
    ftr_facts_end(thread, facts);
}
