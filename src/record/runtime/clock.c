#include "record/runtime/clock.h"

#include "record/runtime/settings.h"
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool ftr_clock_counts_cycles;
static struct ftr_anchor calibration; /* its wall_ns is on the monotonic clock */

uint64_t ftr_monotonic_ns(void)
{
    return (uint64_t)ftr_clock_ns(CLOCK_MONOTONIC);
}

/* The kernel stops using the cycle counter as its clock if the counter halts, drifts or differs
 * between cores. */
static bool kernel_trusts_counter(void)
{
    char name[32] = "";
    int file = open("/sys/devices/system/clocksource/clocksource0/current_clocksource",
                    O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t size = read(file, name, sizeof name - 1);
    close(file);
#if defined(__x86_64__)
    return size > 0 && strcmp(name, "tsc\n") == 0;
#elif defined(__aarch64__)
    return size > 0 && strcmp(name, "arch_sys_counter\n") == 0;
#else
    return false;
#endif
}

/* Reads both clocks a few times and keeps the closest pair, since the thread may be interrupted
 * between the two. */
static struct ftr_anchor anchor_on(clockid_t clock)
{
    struct ftr_anchor best = {0};
    uint64_t tightest = UINT64_MAX;
    for (int attempt = 0; attempt < 5; attempt++) {
        uint64_t before = ftr_ticks();
        int64_t now = ftr_clock_ns(clock);
        uint64_t width = ftr_ticks() - before;
        if (width <= tightest) {
            tightest = width;
            best = (struct ftr_anchor){before + width / 2, now};
        }
    }
    return best;
}

struct ftr_anchor ftr_clock_anchor(void)
{
    return anchor_on(CLOCK_REALTIME);
}

struct ftr_anchor ftr_clock_start(void)
{
    ftr_clock_counts_cycles = !ftr_settings.portable_clock && kernel_trusts_counter();
    calibration = anchor_on(CLOCK_MONOTONIC);
    return ftr_clock_anchor();
}

uint64_t ftr_clock_tick_ns(void)
{
    struct ftr_anchor now = anchor_on(CLOCK_MONOTONIC);
    if (!ftr_clock_counts_cycles || now.ticks <= calibration.ticks)
        return UINT64_C(1) << 32;
    __uint128_t elapsed = (uint64_t)(now.wall_ns - calibration.wall_ns);
    return (uint64_t)((elapsed << 32) / (now.ticks - calibration.ticks));
}
