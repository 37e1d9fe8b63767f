#include "record/runtime/background.h"

#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/runtime/message.h"
#include "record/runtime/state.h"
#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    STACK_SIZE = 256 << 10,
    TIMEOUT_SECONDS = 10, /* enough for thousands of ranks that create their files at once */
};

static struct {
    void (*work)(void), (*undo)(void);
    sem_t done;
    _Atomic bool decided; /* by the end of the work or of the wait, whichever comes first */
} task;

static int add_thread_local_size(struct dl_phdr_info *file, size_t size FTR_UNUSED, void *total)
{
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++)
        if (part->p_type == PT_TLS)
            *(size_t *)total += part->p_memsz + 2 * part->p_align;
    return 0;
}

int ftr_background_start(pthread_t *handle, size_t stack_size, void *(*routine)(void *),
                         void *argument)
{
    __typeof__(&pthread_create) create = ftr_libc(FTR_LIBC_PTHREAD_CREATE);
    /* The program's thread-local data comes out of the stack. */
    dl_iterate_phdr(add_thread_local_size, &stack_size);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    sigset_t mask;
    ftr_block_signals(&mask);
    int error = create(handle, &attributes, routine, argument);
    if (error == EINVAL) /* a tunable has made glibc set more aside */
        error = create(handle, NULL, routine, argument);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    pthread_attr_destroy(&attributes);
    return error;
}

bool ftr_wait_until(sem_t *semaphore, uint64_t monotonic_ns)
{
    struct timespec until = ftr_timespec(monotonic_ns);
    return sem_clockwait(semaphore, CLOCK_MONOTONIC, &until) == 0;
}

static void *run_task(void *unused)
{
    task.work();
    if (!atomic_exchange(&task.decided, true))
        sem_post(&task.done);
    else if (task.undo)
        task.undo();
    return unused;
}

/* Waits a second at a time, so that the time for which a job was suspended does not count. */
static bool task_ends_in_time(void)
{
    for (int second = 0; second < TIMEOUT_SECONDS; second++) {
        uint64_t until = ftr_monotonic_ns() + FTR_SECOND;
        do {
            if (ftr_wait_until(&task.done, until))
                return true;
        } while (errno == EINTR);
    }
    return atomic_exchange(&task.decided, true);
}

bool ftr_background_await(void (*work)(void), void (*undo)(void))
{
    pthread_t handle;
    task.work = work;
    task.undo = undo;
    task.decided = false;
    sem_init(&task.done, 0, 0);
    if (ftr_background_start(&handle, STACK_SIZE, run_task, NULL) != 0) {
        work();
        return true;
    }
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    bool in_time = task_ends_in_time();
    if (in_time) {
        pthread_join(handle, NULL);
    } else {
        pthread_detach(handle);
        ftr_process_stop();
        ftr_print_message(
            "not tracing: the file system of the run's folder has not answered for %d s. Set "
            "FITRACE_DIR to another folder",
            TIMEOUT_SECONDS);
    }
    pthread_setcancelstate(cancel_state, NULL);
    return in_time;
}

/* glibc reserves 64 MiB of address space for each thread that uses the heap, unless all share one
 * arena. It has no way to say so for some threads only. */
void ftr_background_spare_address_space(void)
{
    struct rlimit limit;
    const char *tunables = getenv("GLIBC_TUNABLES");
    bool user_chose = getenv("MALLOC_ARENA_MAX") || (tunables && strstr(tunables, "arena_max"));
    if (!user_chose && getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
}
