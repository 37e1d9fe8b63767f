/* Defines each function at each of its symbol versions, and forwards to the same version. No
 * version is the default one, so dlsym() finds none of these in a process without libfabric. */
#include "fabric/front/entries.h"

#include <errno.h>
#include <stddef.h>
#include <stdint.h>

#define SPREAD(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses)
#define STUB(function, minor, type, failure, parameters, ...)                                      \
    FTR_EXPORT type ftr_stub_##function##_##minor parameters;                                      \
    static struct ftr_fabric_entry function##_##minor = {                                          \
        .name = #function,                                                                         \
        .version = "FABRIC_1." #minor,                                                             \
        .abi = minor,                                                                              \
        .stub = (ftr_any_function)ftr_stub_##function##_##minor};                                  \
    __asm__(".symver ftr_stub_" #function "_" #minor ", " #function "@FABRIC_1." #minor);          \
    type ftr_stub_##function##_##minor parameters                                                  \
    {                                                                                              \
        struct ftr_via via = {.caller = FTR_CALLER()};                                             \
        ftr_any_function wrapper = ftr_fabric_route(&function##_##minor, &via);                    \
        if (wrapper)                                                                               \
            return ((type(*)(struct ftr_via *, SPREAD parameters))wrapper)(&via, __VA_ARGS__);     \
        return via.real ? ((type(*) parameters)via.real)(__VA_ARGS__) : (type)failure;             \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define INFO_VERSIONS(X) X(0) X(1) X(2) X(3) X(7) X(8) X(9)

#define INFO_STUBS(minor)                                                                          \
    STUB(fi_getinfo, minor, int, -ENODATA,                                                         \
         (uint32_t version, void *node, void *service, uint64_t flags, void *hints, void *info),   \
         version, node, service, flags, hints, info)                                               \
    STUB(fi_freeinfo, minor, void, 0, (void *info), info)                                          \
    STUB(fi_dupinfo, minor, void *, NULL, (void *info), info)

// clang-format off
INFO_VERSIONS(INFO_STUBS)
STUB(fi_fabric, 0, int, -ENOSYS, (void *attr, void *fabric, void *context), attr, fabric, context)
STUB(fi_fabric, 1, int, -ENOSYS, (void *attr, void *fabric, void *context), attr, fabric, context)
STUB(fi_fabric2, 8, int, -ENOSYS, (void *info, void *fabric, uint64_t flags, void *context),
     info, fabric, flags, context)
STUB(fi_open, 5, int, -ENOSYS,
     (uint32_t version, void *name, void *attr, size_t size, uint64_t flags, void *fid, void *user),
     version, name, attr, size, flags, fid, user)
STUB(fi_getparams, 0, int, -ENOSYS, (void *params, void *count), params, count)
STUB(fi_freeparams, 0, void, 0, (void *params), params)
STUB(fi_strerror, 0, const char *, "libfabric is not loaded", (int number), number)
STUB(fi_tostr, 0, char *, NULL, (void *data, int type), data, type)
STUB(fi_tostr_r, 4, char *, NULL, (void *text, size_t size, void *data, int type),
     text, size, data, type)
/* fi_version has no parameter; a register that nobody reads stands in for one. */
STUB(fi_version, 0, uint32_t, 0, (int unused), unused)

#define INFO_ENTRIES(minor) &fi_getinfo_##minor, &fi_freeinfo_##minor, &fi_dupinfo_##minor,

struct ftr_fabric_entry *const ftr_fabric_entries[] = {
    INFO_VERSIONS(INFO_ENTRIES)
    &fi_fabric_0, &fi_fabric_1, &fi_fabric2_8, &fi_open_5, &fi_getparams_0, &fi_freeparams_0,
    &fi_strerror_0, &fi_tostr_0, &fi_tostr_r_4, &fi_version_0, NULL,
};
// clang-format on
