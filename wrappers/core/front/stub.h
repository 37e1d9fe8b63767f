/* Stubs stand in libfitrace.so for a library's exported functions. Each calls its wrapper in the
 * layer's module, or the real function alone if the call is not traced. The library is never pinned
 * in memory: Open MPI unloads libfabric, which also removes its providers' signal handlers. */
#pragma once

#include "core/front/lookup.h"
#include <errno.h>

/* A layer's module, lib/fitrace/NAME.so, which is loaded at the first call. */
struct ftr_stub_module {
    const char *name;
    void *_Atomic handle;
    _Atomic bool missing;
};

/* One function at one symbol version. */
struct ftr_stub {
    const char *name, *version; /* `version` is NULL if the library has none */
    unsigned version_number;
    struct ftr_stub_module *module;
    ftr_any_function code;
    void *_Atomic real;
    _Atomic unsigned real_version; /* `version_number`, or 0 if `real` was not found under it */
    _Atomic unsigned long long unloads; /* the loader's count at the last check of `real` */
    _Atomic unsigned long checked; /* ftr_file_changes when `real` and `wrapper` were settled */
    _Atomic ftr_any_function wrapper;
};

/* Stepped around each dlclose(), and when a file is loaded. While it stays the same, a stub trusts
 * its real function without asking the loader, which would take a lock. Never 0. */
extern FTR_LOCAL _Atomic unsigned long ftr_file_changes;

ftr_any_function ftr_stub_resolve_slowly(struct ftr_stub *stub, struct ftr_target *target);

/* Fills `real` and `version`, and returns the wrapper, or NULL if the call is not traced. `real` is
 * NULL if the process lacks the library. */
FTR_INLINE ftr_any_function ftr_stub_resolve(struct ftr_stub *stub, struct ftr_target *target)
{
    if (FTR_UNLIKELY(stub->checked != ftr_file_changes))
        return ftr_stub_resolve_slowly(stub, target);
    target->real = (ftr_any_function)stub->real;
    target->version = stub->real_version;
    return FTR_LIKELY(target->real) ? stub->wrapper : ftr_stub_resolve_slowly(stub, target);
}

bool ftr_stub_exists(const char *name); /* FTR_EARLY */

/* The stub that can stand for `real`, which a program got from dlsym; else `real`. */
void *ftr_stub_in_place_of(const char *name, const char *version, void *real);

/* What generated stubs.c files consist of. `missing` is the result if there is no library. The
 * local alias spares each process a symbol lookup for each stub. */
#define FTR_SPREAD(...) __VA_ARGS__
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FTR_DEFINE_STUB(symbol, version_name, number, function, missing, parameters, ...)          \
    FTR_EXPORT uintptr_t symbol parameters;                                                        \
    static uintptr_t own_##symbol parameters __attribute__((alias(#symbol)));                      \
    static struct ftr_stub stub_##symbol = {.name = #function,                                     \
                                            .version = version_name,                               \
                                            .version_number = number,                              \
                                            .module = &module,                                     \
                                            .code = (ftr_any_function)own_##symbol};               \
    __attribute__((section("ftr_stubs"), used)) static struct ftr_stub *listed_##symbol =          \
        &stub_##symbol;                                                                            \
    FTR_STUB_CODE uintptr_t symbol parameters                                                      \
    {                                                                                              \
        struct ftr_target target = {.caller = FTR_CALLER(0)};                                      \
        ftr_any_function wrapper = ftr_stub_resolve(&stub_##symbol, &target);                      \
        if (wrapper)                                                                               \
            return ((uintptr_t(*)(struct ftr_target *, FTR_SPREAD parameters))wrapper)(            \
                &target, __VA_ARGS__);                                                             \
        return target.real ? ((uintptr_t(*) parameters)target.real)(__VA_ARGS__)                   \
                           : (uintptr_t)(missing);                                                 \
    }

#define FTR_STUB(function, ...) FTR_DEFINE_STUB(function, NULL, 0, function, __VA_ARGS__)

/* No version is the default one, so that a program keeps the version it was linked with. */
#define FTR_VERSIONED_STUB(version, number, function, ...)                                         \
    __asm__(".symver ftr_versioned_" #function "_" #number ", " #function "@" version);            \
    FTR_DEFINE_STUB(ftr_versioned_##function##_##number, version, number, function, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
