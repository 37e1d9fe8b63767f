/* The recorder's clock: the cycle counter where the kernel itself trusts it, else the monotonic
 * clock. */
#pragma once

#include "base/compiler.h"
#include "format/layout.h"
#include <stdbool.h>
#include <time.h>

#define FTR_SECOND INT64_C(1000000000)

static inline int64_t ftr_clock_ns(clockid_t clock) /* 0 if there is no such clock */
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * FTR_SECOND + now.tv_nsec;
}

static inline struct timespec ftr_timespec(uint64_t ns)
{
    return (struct timespec){(time_t)(ns / FTR_SECOND), (long)(ns % FTR_SECOND)};
}

extern FTR_EXPORT bool ftr_clock_counts_cycles;
FTR_EXPORT uint64_t ftr_monotonic_ns(void);

FTR_INLINE uint64_t ftr_ticks(void)
{
#if defined(__x86_64__)
    if (FTR_LIKELY(ftr_clock_counts_cycles))
        return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
    if (FTR_LIKELY(ftr_clock_counts_cycles)) {
        uint64_t count;
        __asm__ volatile("mrs %0, cntvct_el0" : "=r"(count));
        return count;
    }
#endif
    return ftr_monotonic_ns();
}

/* Chooses the clock and returns the moment from which the trace counts. */
struct ftr_anchor ftr_clock_start(void);
struct ftr_anchor ftr_clock_anchor(void);
uint64_t ftr_clock_tick_ns(void); /* measured since the start, times 2^32 */
