/* Starts THREADS threads, with every signal blocked, that each make CALLS calls and stay. Then it
 * makes the file "ready", waits for the file "go", and has each make as many again. */
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t all;
static long calls;

static void send_to_nobody(void)
{
    pthread_mutex_lock(&turn);
    for (int i = 0; i < calls; i++)
        MPI_Send(NULL, 0, MPI_INT, MPI_PROC_NULL, i, MPI_COMM_WORLD);
    pthread_mutex_unlock(&turn);
}

static void *work(void *unused)
{
    sigset_t every;
    sigfillset(&every);
    pthread_sigmask(SIG_SETMASK, &every, NULL);
    send_to_nobody();
    pthread_barrier_wait(&all);
    pthread_barrier_wait(&all);
    send_to_nobody();
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t threads[256];
    int level, count = (int)strtol(argv[1], NULL, 10);
    calls = strtol(argv[2], NULL, 10);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &level);
    pthread_barrier_init(&all, NULL, (unsigned)count + 1);
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, work, NULL);
    pthread_barrier_wait(&all);
    close(open("ready", O_WRONLY | O_CREAT, 0600));
    while (access("go", F_OK) != 0)
        usleep(1000);
    pthread_barrier_wait(&all);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    MPI_Finalize();
    puts("ok");
    return 0;
}
