#include "record/runtime/sanitizers.h"

#include "base/compiler.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
FTR_EXPORT __attribute__((weak)) void __lsan_register_root_region(const void *start, size_t size);

/* By default AddressSanitizer refuses to start after a preloaded library, because that library
 * might replace malloc(). */
FTR_EXPORT __attribute__((no_sanitize("address"))) const char *__asan_default_options(void)
{
    return "verify_asan_link_order=0";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

void ftr_show_to_leak_checker(const void *start, size_t size)
{
    if (__lsan_register_root_region)
        __lsan_register_root_region(start, size);
}
