/* main() ends its own thread, so the process must end when the program's other thread does. */
#include <pthread.h>
#include <rdma/fabric.h>
#include <stdio.h>
#include <unistd.h>

static void *work(void *unused)
{
    usleep(100000);
    puts("ok");
    return unused;
}

int main(void)
{
    pthread_t thread;
    fi_freeinfo(fi_allocinfo());
    pthread_create(&thread, NULL, work, NULL);
    pthread_exit(NULL);
}
