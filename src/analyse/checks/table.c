#include "analyse/checks/table.h"

/* A check sees the findings of those above it. X(name) stands for ftr_check_name. */
#define EACH_CHECK(X)                                                                              \
    /* Faults that the calls themselves show. */                                                   \
    X(needed_buffering)                                                                            \
    X(busy_close)                                                                                  \
    X(collective_mismatch)                                                                         \
    X(completion_error)                                                                            \
    X(collective_order)                                                                            \
    X(library_mismatch)                                                                            \
    X(early_ready_send)                                                                            \
    X(handle_exhaustion)                                                                           \
    X(fabric_early_exit)                                                                           \
    X(fabric_straggler)                                                                            \
    X(launcher_mismatch)                                                                           \
    X(message_mismatch)                                                                            \
    X(neighbour_mismatch)                                                                          \
    X(no_transport)                                                                                \
    X(endpoint_error)                                                                              \
    X(slow_transport)                                                                              \
    X(no_provider)                                                                                 \
    X(buffer_overlap)                                                                              \
    X(partial_trace)                                                                               \
    X(provider_mismatch)                                                                           \
    X(retry_storm)                                                                                 \
    X(rma_race)                                                                                    \
    X(rma_sync)                                                                                    \
    X(rma_buffer_overlap)                                                                          \
    X(rma_target_mismatch)                                                                         \
    X(buffer_race)                                                                                 \
    X(heap_bounds)                                                                                 \
    X(buffer_variable)                                                                             \
    X(buffer_gone)                                                                                 \
    X(unchecked)                                                                                   \
    X(request_leak)                                                                                \
    X(thread_level)                                                                                \
    X(wildcard_race)                                                                               \
    X(unmatched_message)                                                                           \
    /* Hangs, which one of those faults may explain. */                                            \
    X(hangs)                                                                                       \
    /* How processes ended, which any of the above may explain. */                                 \
    X(first_failure)                                                                               \
    X(exception)                                                                                   \
    X(killed)                                                                                      \
    X(returned_error)                                                                              \
    X(silent)                                                                                      \
    X(failed_exit)                                                                                 \
    /* What adds to the findings, or is left out because of them. */                               \
    X(invalid_argument)                                                                            \
    X(oversubscription)                                                                            \
    X(handle_leak)

#define DECLARE(name) extern const struct ftr_check ftr_check_##name;
#define POINT_TO(name) &ftr_check_##name,

EACH_CHECK(DECLARE)
const struct ftr_check *const ftr_checks[] = {EACH_CHECK(POINT_TO)};
const size_t ftr_check_count = FTR_COUNT(ftr_checks);
