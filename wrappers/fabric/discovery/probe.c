#include "fabric/discovery/probe.h"

#include "fabric/library.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LIMIT_MS = 4000,
    STEP_MS = 2,
};

struct failure {
    struct ftr_query query; /* owns its strings and hints */
    unsigned abi;
    uint64_t id;
    const struct ftr_frame *enclosing; /* NULL if the program itself called */
    uint64_t enclosing_id;
    const struct ftr_thread *thread;
};

static struct failure *_Atomic last_failure;
static _Atomic bool has_endpoint;

static void replace_failure(struct failure *failure)
{
    struct failure *old = atomic_exchange(&last_failure, failure);
    if (!old)
        return;
    void *library = dlopen(ftr_library.path, RTLD_LAZY | RTLD_NOLOAD);
    void (*free_info)(struct fi_info *) = ftr_library_function(library, "fi_freeinfo", old->abi);
    if (free_info)
        free_info(old->query.hints);
    if (library)
        dlclose(library);
    free((void *)old->query.node);
    free((void *)old->query.service);
    free(old);
}

void ftr_probe_cancel(void)
{
    has_endpoint = true;
    replace_failure(NULL);
}

static struct failure *copy_failure(struct ftr_call call, unsigned abi,
                                    const struct ftr_query *query)
{
    void *library = dlopen(ftr_library.path, RTLD_LAZY | RTLD_NOLOAD);
    struct fi_info *(*copy_info)(const struct fi_info *) =
        ftr_library_function(library, "fi_dupinfo", abi);
    struct failure *failure = copy_info ? malloc(sizeof *failure) : NULL;
    if (failure) {
        const struct ftr_frame *enclosing = call.frame - 1;
        *failure = (struct failure){
            *query, abi, call.id, enclosing->site ? enclosing : NULL, enclosing->id, ftr_self};
        failure->query.node = query->node ? strdup(query->node) : NULL;
        failure->query.service = query->service ? strdup(query->service) : NULL;
        failure->query.hints = query->hints ? copy_info(query->hints) : NULL;
    }
    if (library)
        dlclose(library);
    return failure;
}

void ftr_probe_note(struct ftr_call call, const struct ftr_target *target,
                    const struct ftr_query *query, int ret)
{
    if (ret == -FI_ENODATA && !has_endpoint)
        replace_failure(copy_failure(call, target->version, query));
    /* Asking with no hints is how programs list what there is, often to explain their failure. */
    else if (ret == 0 && query->hints)
        replace_failure(NULL);
}

static void ask_in_child(struct failure *failure, struct ftr_relaxation *result)
{
    ftr_tracing = FTR_TRACING_OFF;
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t all;
    sigfillset(&all);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, NULL, _NSIG / 8);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    /* Open MPI unloads libfabric when it has no use for it. */
    void *library = dlopen(ftr_library.path, RTLD_LAZY);
    ftr_getinfo *getinfo = ftr_library_function(library, "fi_getinfo", failure->abi);
    if (getinfo)
        ftr_relax(getinfo, failure->abi, &failure->query, result);
}

static void ask_within_limit(struct failure *failure, struct ftr_relaxation *result)
{
    /* Unlike fork, this runs no handler, takes no lock and sends no SIGCHLD. */
    pid_t child = (pid_t)syscall(SYS_clone, 0, NULL, NULL, NULL, NULL);
    if (child == 0) {
        ask_in_child(failure, result);
        syscall(SYS_exit_group, 0);
    }
    uint64_t deadline = ftr_monotonic_ns() + LIMIT_MS * UINT64_C(1000000);
    while (child > 0 && waitpid(child, NULL, __WALL | WNOHANG) == 0) {
        if (ftr_monotonic_ns() > deadline) {
            kill(child, SIGKILL);
            break;
        }
        usleep(STEP_MS * 1000);
    }
}

static void put_providers(struct ftr_thread *thread, const char *key,
                          const struct ftr_provider_list *list)
{
    ftr_put_key(thread, key);
    ftr_put_list(thread);
    for (unsigned i = 0; i < list->count; i++)
        ftr_put_string(thread, list->names[i]);
    ftr_put_end(thread);
}

static void put_hint(struct ftr_thread *thread, const struct ftr_relaxed *relaxed,
                     const struct ftr_query *query)
{
    if (relaxed->hint == FTR_HINT_VERSION) {
        ftr_put_key_string(thread, "hint", "version");
        ftr_put_key_word(thread, "asked", FTR_TYPE(VERSION), query->version);
        return;
    }
    if (relaxed->hint == FTR_HINT_ADDRESS) {
        ftr_put_key_string(thread, "hint", query->node ? "node" : "service");
        ftr_put_key_string(thread, "asked", query->node ? query->node : query->service);
        return;
    }
    const struct ftr_hint *hint = &ftr_hints[relaxed->hint];
    ftr_put_key_string(thread, "hint", hint->name);
    if (hint->is_string)
        ftr_put_key_string(thread, "asked", *(char **)ftr_hint_place(hint, query->hints));
    if (!hint->type)
        return;
    ftr_put_key_word(thread, "asked", hint->type, relaxed->asked);
    ftr_put_key_word(thread, "offered", hint->type, relaxed->offered);
    if (relaxed->bits & relaxed->asked)
        ftr_put_key_word(thread, "drop", hint->type, relaxed->bits & relaxed->asked);
    if (relaxed->bits & ~relaxed->asked)
        ftr_put_key_word(thread, "add", hint->type, relaxed->bits & ~relaxed->asked);
}

static void write_event(struct ftr_thread *thread, const struct failure *failure,
                        const struct ftr_relaxation *result)
{
    struct ftr_event event = ftr_event_begin(thread, "probe");
    ftr_put_key_word(thread, "of", FTR_TYPE(UINT), failure->id);
    ftr_put_key_word(thread, "complete", FTR_TYPE(BOOL), result->complete);
    if (result->listed) {
        put_providers(thread, "providers", &result->built_in);
        put_providers(thread, "available", &result->usable);
    }
    if (result->complete && result->solvable) {
        ftr_put_key(thread, "relax");
        ftr_put_list(thread);
        for (unsigned i = 0; i < result->count; i++) {
            ftr_put_map(thread);
            put_hint(thread, &result->relaxed[i], &failure->query);
            ftr_put_end(thread);
        }
        ftr_put_end(thread);
        ftr_put_key_string(thread, "provider", result->provider);
    }
    ftr_event_end(thread, event);
}

/* If the MPI call around the failure has returned, MPI has found another network. */
static bool was_survived(const struct failure *failure)
{
    return failure->enclosing && (failure->thread->top < failure->enclosing ||
                                  failure->enclosing->id != failure->enclosing_id);
}

void ftr_probe_run(struct ftr_thread *thread)
{
    struct failure *failure = atomic_exchange(&last_failure, NULL);
    if (!failure || was_survived(failure))
        return;
    struct ftr_relaxation *result =
        mmap(NULL, sizeof *result, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (result == MAP_FAILED)
        return;
    ask_within_limit(failure, result);
    write_event(thread, failure, result);
    munmap(result, sizeof *result);
}
