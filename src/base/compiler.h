/* Short names for the compiler features that the whole project uses. */
#pragma once

#define FTR_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define FTR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define FTR_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define FTR_UNUSED __attribute__((unused))
#define FTR_COLD __attribute__((cold))
#define FTR_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Files of rare wrappers leave inlining to the compiler, and build in half the time. */
#ifdef FTR_RARE_CODE
#define FTR_INLINE static inline
#else
#define FTR_INLINE static inline __attribute__((always_inline))
#endif

/* Symbols are hidden unless marked. libfitrace.so exports the recorder to its modules. */
#define FTR_EXPORT __attribute__((visibility("default")))

/* Declares a variable as this module's own, so that code reaches it without the GOT. */
#define FTR_LOCAL __attribute__((visibility("hidden")))
