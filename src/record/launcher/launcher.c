/* When a launcher such as mpirun loads this library, this makes the ranks on other hosts load it
 * too, with the same settings and the same folder. */
#include "base/hash.h"
#include "base/settings/options.h"
#include "format/schema.h"
#include "record/launcher/command_line.h"
#include "record/launcher/forward.h"
#include "record/loader/module.h"
#include "record/runtime/clock.h"
#include "record/runtime/message.h"
#include "record/runtime/proc.h"
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

static const char LAUNCHERS[] = "mpirun mpiexec orterun prterun oshrun shmemrun srun";

/* A rank may have another working folder, and another host another search path. Returns true if
 * LD_PRELOAD holds no other library. */
static bool spell_out_preload(const char *library)
{
    struct ftr_text list = {0};
    bool alone = true;
    char *copy = ftr_strdup(getenv("LD_PRELOAD"));
    for (char *rest = copy, *entry; (entry = strsep(&rest, ": "));) {
        bool is_ours = strstr(entry, FTR_LIBRARY);
        alone &= is_ours || !*entry || strstr(entry, FTR_HEAP_LIBRARY);
        if (*entry)
            ftr_text_printf(&list, "%s%s", list.size ? ":" : "", is_ours ? library : entry);
    }
    setenv("LD_PRELOAD", ftr_text_string(&list), 1);
    ftr_text_free(&list);
    free(copy);
    return alone;
}

/* As LD_PRELOAD has it, or NULL. */
static char *find_heap_library(void)
{
    const char *list = getenv("LD_PRELOAD"), *start = strstr(list, FTR_HEAP_LIBRARY);
    while (start && start > list && !strchr(": ", start[-1]))
        start--;
    return start ? ftr_copy(start, strcspn(start, ": ")) : NULL;
}

static void spell_out_folder(void)
{
    char *here = getcwd(NULL, 0), *runs = ftr_runs_folder(getenv("FITRACE_DIR"), here);
    setenv("FITRACE_DIR", runs, 1);
    free(runs);
    free(here);
}

static void list_variables(struct ftr_launch *launch)
{
    ftr_words_add(&launch->names, "LD_PRELOAD");
    if (*launch->library != '/' && getenv("LD_LIBRARY_PATH"))
        ftr_words_add(&launch->names, "LD_LIBRARY_PATH");
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "FITRACE_", 8) == 0 && strchr(*entry, '='))
            ftr_words_add(&launch->names, ftr_copy(*entry, strcspn(*entry, "=")));
}

static void name_job(void)
{
    uint64_t hash =
        ftr_hash((uint64_t)ftr_clock_ns(CLOCK_REALTIME), ftr_host(), strlen(ftr_host()));
    char *job = ftr_format("%016llx:%d", (unsigned long long)hash, getpid());
    setenv("FITRACE_JOB", job, 1);
    free(job);
}

static bool mentions(char **arguments, const char *word)
{
    while (*arguments && strcmp(*arguments, word) != 0)
        arguments++;
    return *arguments;
}

static bool names_hosts(char **arguments)
{
    FTR_EACH_OPTION (at, arguments + 1)
        if (ftr_is_option(*at, "H host hostfile machinefile rankfile"))
            return true;
    return false;
}

static void prepare(char **arguments, const char *program)
{
    const char *name = strrchr(program, '/') + 1;
    bool openmpi = ftr_is_word(name, "orterun prte prterun"), srun = ftr_is_word(name, "srun");
    bool hydra = strstr(name, "hydra") || ftr_is_word(name, "mpiexec");
    char path[PATH_MAX];
    if (!(openmpi || hydra || srun) || !ftr_installed_path(FTR_LIBRARY, path, sizeof path))
        return;
    /* LD_PRELOAD cannot hold a path with a space in it. */
    struct ftr_launch launch = {arguments, .library = strpbrk(path, " :") ? FTR_LIBRARY : path};
    bool alone = *launch.library == '/' ? spell_out_preload(path) : true;
    /* Other hosts would get the other libraries too, which only `fitrace run` is asked to do. */
    if (openmpi && !alone && !getenv("FITRACE_LAUNCH") && !mentions(arguments, "LD_PRELOAD")) {
        if (names_hosts(arguments))
            ftr_print_message(
                "ranks on other hosts will not be traced, because LD_PRELOAD holds other "
                "libraries too. To pass them all on, use `fitrace run mpirun ...` or "
                "`mpirun -x LD_PRELOAD ...`");
        return;
    }
    launch.heap_library = find_heap_library();
    spell_out_folder();
    if (hydra && !mentions(arguments, "FITRACE_JOB"))
        name_job();
    list_variables(&launch);
    struct ftr_words line = {0};
    if (openmpi)
        line = ftr_forward_openmpi(&launch);
    else if (hydra)
        line = ftr_forward_hydra(&launch);
    else
        ftr_forward_srun(&launch);
    /* main() gets this same array, so arguments can be changed in place. Adding one needs a new
     * exec. */
    if (line.count) // NOLINTNEXTLINE(performance-no-int-to-ptr): the vector holds addresses
        execv((const char *)getauxval(AT_EXECFN), line.items);
}

/* glibc passes main()'s arguments to constructors. */
__attribute__((constructor)) static void watch_for_launcher(int count, char **arguments)
{
    if (!ftr_has_prefix_of(LAUNCHERS, program_invocation_short_name) || count < 2 ||
        !getenv("LD_PRELOAD") || ftr_is_option(arguments[1], "h help V version info"))
        return;
    int saved_errno = errno;
    char *program = realpath("/proc/self/exe", NULL);
    if (program)
        prepare(arguments, program);
    free(program);
    errno = saved_errno;
}
