/* Preloaded, it prints the microseconds that each usleep() asks for. Unlike the time that passes,
 * their sum does not grow on a loaded machine. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int usleep(useconds_t pause)
{
    dprintf(STDOUT_FILENO, "%u\n", pause);
    return nanosleep(&(struct timespec){pause / 1000000, pause % 1000000 * 1000}, NULL);
}
