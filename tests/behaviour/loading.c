/* One thread loads a plug-in, and stays in its constructor while the main thread makes a call.
 * With -DPLUGIN, that plug-in. With -DFABRIC the calls are libfabric's. The argument says when:
 *
 *   first   the main thread's first call has begun, and then the constructor makes one too
 *   start   the same, but the plug-in is loaded only once the trace is starting
 *   later   the constructor waits for the main thread's calls from new places */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef FABRIC
#include <rdma/fabric.h>
#define CALL() fi_version()
#else
#include <mpi.h>
#define CALL() MPI_Initialized(&(int){0})
#endif

void in_constructor(void);
void call_from_library(void);

#if defined(PLUGIN)
__attribute__((constructor)) static void construct(void)
{
    in_constructor();
}
#elif defined(LIBRARY)
void call_from_library(void)
{
#ifdef FABRIC
    fi_strerror(0);
#else
    MPI_Type_size(MPI_LONG_DOUBLE, &(int){0});
    MPI_Barrier(MPI_COMM_SELF);
#endif
}
#else
static const char *when;
static pthread_t loader;
static sem_t constructing;
static _Atomic enum {
    BEFORE,
    CALLING,
    DONE
} progress;

static int main_thread_sleeps(void)
{
    char text[512] = "";
    FILE *file = fopen("/proc/self/stat", "r");
    int sleeps = fgets(text, sizeof text, file) && strstr(text, ") S ");
    fclose(file);
    return sleeps;
}

void in_constructor(void)
{
    int may_sleep = strcmp(when, "later") != 0;
    sem_post(&constructing);
    while (progress != DONE && !(may_sleep && progress == CALLING && main_thread_sleeps()))
        usleep(1000);
    CALL();
}

static void *load(void *path)
{
    return dlopen(path, RTLD_NOW);
}

static void start_loading(void)
{
    pthread_create(&loader, NULL, load, "./plugin.so");
    sem_wait(&constructing);
    progress = CALLING;
}

/* With no launcher, the trace asks this for the rank as it starts. */
int dmapp_get_jobinfo(void *job)
{
    (void)job;
    if (strcmp(when, "start") == 0 && progress == BEFORE)
        start_loading();
    return -1;
}

int main(int argc, char **argv)
{
    when = argv[argc - 1];
    sem_init(&constructing, 0, 0);
    if (strcmp(when, "later") == 0) {
#ifdef FABRIC
        CALL();
#else
        MPI_Init(NULL, NULL);
#endif
        start_loading();
        call_from_library();
    } else {
        if (strcmp(when, "first") == 0)
            start_loading();
        CALL();
    }
    progress = DONE;
    void *plugin = NULL;
    pthread_join(loader, &plugin);
    puts(plugin ? "loaded" : "not loaded");
#ifndef FABRIC
    if (strcmp(when, "later") == 0)
        MPI_Finalize();
#endif
    return 0;
}
#endif
