/* One thread goes in and out of every kind of wait, while the main one samples it as fast as it
 * can, with fitrace's own function. Prints what went wrong. The argument is how often the thread
 * must be caught running. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <sys/select.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#define EXPECT(condition) ((condition) || printf("%s: errno %d\n", #condition, errno))

static _Atomic pid_t tid;
static _Atomic bool enough;

static void work(void)
{
    errno = EDOM;
    for (volatile long left = random() % 10000; left--;)
        continue;
    EXPECT(errno == EDOM);
}

static void wait_for_signals(const struct timespec *brief)
{
    sigset_t all, none, before;
    sigfillset(&all);
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    work();
    EXPECT(sigtimedwait(&all, NULL, brief) < 0 && errno == EAGAIN);
    work();
    EXPECT(pselect(0, NULL, NULL, NULL, brief, &none) == 0);
    work();
    EXPECT(sigpending(&all) == 0 && sigisemptyset(&all));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void sleep_in_turn(int events, int timer, sem_t *never)
{
    const struct timespec brief = {.tv_nsec = 20000};
    EXPECT(nanosleep(&brief, NULL) == 0);
    work();
    EXPECT(select(0, NULL, NULL, NULL, &(struct timeval){.tv_usec = 20}) == 0);
    work();
    EXPECT(poll(NULL, 0, 1) == 0);
    work();
    EXPECT(epoll_wait(events, &(struct epoll_event){0}, 1, 1) == 0);
    work();
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    end.tv_nsec += end.tv_nsec < 999000000 ? brief.tv_nsec : 0;
    EXPECT(sem_timedwait(never, &end) < 0 && errno == ETIMEDOUT);
    work();
    uint64_t expiries;
    timerfd_settime(timer, 0, &(struct itimerspec){.it_value = brief}, NULL);
    EXPECT(read(timer, &expiries, sizeof expiries) == sizeof expiries);
    wait_for_signals(&brief);
}

/* These never sleep, so a sample's timer runs on. They fail or return short all the same if a
 * signal comes while they are in the kernel, as they are for much of the time. */
static void hurry(int zeros)
{
    static char bytes[1 << 16];
    EXPECT(poll(NULL, 0, 0) == 0);
    EXPECT(getrandom(bytes, 8192, 0) == 8192);
    EXPECT(read(zeros, bytes, sizeof bytes) == sizeof bytes);
    wait_for_signals(&(struct timespec){0});
}

static void *wait_in_turn(void *unused)
{
    int events = epoll_create(1), timer = timerfd_create(CLOCK_MONOTONIC, 0);
    int zeros = open("/dev/zero", O_RDONLY);
    sem_t never;
    sem_init(&never, 0, 0);
    tid = gettid();
    while (!enough) {
        sleep_in_turn(events, timer, &never);
        for (long left = random() % 600; left--;)
            hurry(zeros);
    }
    return unused;
}

int main(int argc, char **argv)
{
    static union {
        bool asleep; /* the first member of struct ftr_sample */
        long room[1 << 14];
    } sample;
    bool (*take)(void *, pid_t) = dlsym(RTLD_DEFAULT, "ftr_sample_take");
    MPI_Init(&argc, &argv);
    pthread_t thread;
    pthread_create(&thread, NULL, wait_in_turn, NULL);
    for (int taken[2] = {0}, wanted = atoi(argv[1]); taken[0] < wanted || taken[1] < wanted / 10;) {
        MPI_Barrier(MPI_COMM_SELF); /* so that the live thread takes no samples meanwhile */
        if (tid && take(&sample, tid))
            taken[sample.asleep]++;
        usleep(200);
    }
    enough = true;
    pthread_join(thread, NULL);
    /* This reaches the other threads through the signal that samples use. */
    EXPECT(setuid(getuid()) == 0);
    for (int signal = SIGRTMIN; signal <= SIGRTMAX; signal++) {
        struct sigaction action;
        EXPECT(sigaction(signal, NULL, &action) == 0 && action.sa_handler == SIG_DFL);
    }
    puts("done");
    return MPI_Finalize();
}
