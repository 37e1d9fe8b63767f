/* launcher-mismatch: a launcher started several processes, and MPI made each a world of its own. */
#include "analyse/faults/launcher_mismatch.h"

#include "analyse/faults/faults.h"

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap inits; /* a `struct ftr_moment` for each singleton */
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

static struct ftr_value start_of(const struct ftr_party *party)
{
    return ftr_reader_process(party->reader)->start;
}

static int64_t launched_size(const struct ftr_party *party)
{
    return ftr_key_int(start_of(party), "launcher_size", 0);
}

bool ftr_is_singleton(struct ftr_reader *reader)
{
    const struct ftr_process *process = ftr_reader_process(reader);
    return process->world_size == 1 && ftr_key_int(process->start, "launcher_size", 0) > 1;
}

static void see_init(void *self, struct ftr_party *party, const struct ftr_item *call)
{
    struct state *state = self;
    if (!ftr_is_singleton(party->reader))
        return;
    struct ftr_moment *init = ftr_intmap_obtain(&state->inits, party->index + 1, sizeof *init);
    if (!init->function)
        *init = ftr_moment_of(call);
}

static uint64_t command_key(const struct ftr_party *party)
{
    uint64_t key = 0;
    FTR_EACH (word, ftr_value_get(start_of(party), "command"))
        key = ftr_mix(key, ftr_text_key(ftr_say_value(word)));
    return key;
}

/* A rank of a sound job may start a serial MPI program, which inherits the launcher's variables. */
static bool has_sound_world(const struct ftr_diagnosis *diagnosis, const struct ftr_party *single)
{
    FTR_EACH_PARTY (party, diagnosis)
        if (ftr_reader_process(party->reader)->world_size == launched_size(single) &&
            ftr_value_is(ftr_value_get(start_of(party), "rank_source"), "mpi"))
            return true;
    return false;
}

/* The first line of MPI_Get_library_version, up to any comma. */
static const char *say_library(const struct ftr_party *party)
{
    char *text = ftr_value_text(ftr_value_get(start_of(party), "mpi_library"));
    if (!text)
        return "its MPI library";
    text[strcspn(text, ",\n")] = '\0';
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    const char *library = ftr_say("\"%s\"", ftr_say_text(text));
    free(text);
    return library;
}

static const struct launcher *launcher_of(const struct ftr_party *party)
{
    const struct launcher *launcher = launchers;
    while (launcher->fact &&
           !ftr_value_is(ftr_value_get(start_of(party), "launcher"), launcher->fact))
        launcher++;
    return launcher;
}

static bool is_foreign(const struct ftr_party *party)
{
    const char *abi = launcher_of(party)->abi;
    struct ftr_value own = ftr_value_get(start_of(party), "mpi_abi");
    return abi && (ftr_value_is(own, "openmpi") || ftr_value_is(own, "mpich")) &&
           !ftr_value_is(own, abi);
}

static void tell(struct ftr_finding *finding, const struct ftr_party *party)
{
    const struct launcher *launcher = launcher_of(party);
    bool is_srun = launcher->fact && !launcher->abi;
    ftr_finding_line(finding,
                     "the launcher %s not belong to this MPI, so there are %" PRId64
                     " worlds of size 1",
                     finding->severity == FTR_ERROR ? "does" : "may", launched_size(party));
    ftr_finding_line(finding, "%s started %" PRId64 " processes, but the program uses %s",
                     launcher->name, launched_size(party), say_library(party));
    ftr_finding_line(finding, is_srun ? "give srun the --mpi that this library needs, such as pmix "
                                        "or pmi2; `srun --mpi=list` shows what there is"
                                      : "start it with the mpirun of the MPI that it was built "
                                        "with, or rebuild it for this one");
}

/* Tasks with different command lines may be meant to run on their own, and a lone process may only
 * have inherited the variables. */
static enum ftr_severity severity_of(const struct ftr_parties *singles)
{
    const struct ftr_party *first = singles->list[0];
    bool alike = true, several = false;
    for (size_t i = 1; i < singles->count; i++) {
        alike &= command_key(singles->list[i]) == command_key(first);
        several |= ftr_key_int(start_of(singles->list[i]), "launcher_rank", 0) !=
                   ftr_key_int(start_of(first), "launcher_rank", 0);
    }
    return is_foreign(first) || (alike && several) ? FTR_ERROR : FTR_WARNING;
}

static void report(struct state *state, const struct ftr_parties *singles)
{
    struct ftr_finding *finding =
        ftr_report(state->diagnosis, "launcher-mismatch", severity_of(singles), FTR_CAUSE, 0);
    tell(finding, singles->list[0]);
    for (size_t i = 0; i < singles->count; i++) {
        const struct ftr_party *party = singles->list[i];
        const struct ftr_moment *init = ftr_intmap_get(&state->inits, party->index + 1);
        ftr_finding_blame(finding, party);
        ftr_finding_time(finding, party, 0);
        if (init && !finding->site_count)
            ftr_finding_line(finding, "each became rank 0 of 1 in %s", ftr_say_call(party, init));
        if (init)
            ftr_finding_site(finding, party, init->site);
    }
    finding->world = 0;
}

static void conclude(void *self)
{
    struct state *state = self;
    struct ftr_parties singles = {0};
    FTR_EACH_PARTY (party, state->diagnosis)
        if (ftr_is_singleton(party->reader))
            ftr_parties_add(&singles, party);
    if (singles.count && !has_sound_world(state->diagnosis, singles.list[0]))
        report(state, &singles);
    free(singles.list);
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->inits, free);
}

FTR_CHECK(launcher_mismatch) = {.size = sizeof(struct state),
                                .watch = {.entered = see_init, .entered_roles = FTR_ROLE(init)},
                                .conclude = conclude,
                                .release = release};
