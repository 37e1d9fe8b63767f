/* Starts fitrace's own threads, and keeps the program's from waiting long for a file server. */
#pragma once

#include "base/compiler.h"
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdint.h>

/* The thread has all signals blocked, and `stack_size` bytes for its calls. Returns 0 or an errno.
 */
FTR_EXPORT int ftr_background_start(pthread_t *handle, size_t stack_size, void *(*routine)(void *),
                                    void *argument);

/* Runs `work`, which uses the run's folder, on another thread and waits for it. One caller at a
 * time. If the work takes too long, this stops the trace, prints why and returns false. The work
 * then goes on, and `undo` follows it unless that is NULL. */
bool ftr_background_await(void (*work)(void), void (*undo)(void));

/* Under `ulimit -v`, keeps new threads from reserving a malloc arena each. Call it before fitrace
 * starts any thread. */
void ftr_background_spare_address_space(void);

/* Takes the semaphore. False, with errno, once the monotonic clock has reached that time or a
 * signal has come. */
FTR_EXPORT bool ftr_wait_until(sem_t *semaphore, uint64_t monotonic_ns);
