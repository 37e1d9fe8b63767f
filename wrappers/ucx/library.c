#include "ucx/library.h"

#include "core/facts.h"
#include "record/loader/loaded.h"
#include "record/process.h"
#include "ucx/object.h"
#include <fnmatch.h>
#include <stdatomic.h>
#include <string.h>

_Atomic uint32_t ftr_ucx_version;

void ftr_ucx_identify(struct ftr_thread *thread, const struct ftr_target *target)
{
    unsigned major = 0, minor = 0, release = 0;
    ucp_get_version(&major, &minor, &release);
    if (atomic_exchange(&ftr_ucx_version, major << 16 | minor))
        return;
    struct ftr_loaded file = {.name = ""};
    ftr_loaded_find((const void *)target->real, &file);
    struct ftr_event facts = ftr_facts_begin(thread);
    ftr_put_key_string(thread, "ucx", ucp_get_version_string());
    ftr_put_key_string(thread, "ucx_path", file.name);
    ftr_facts_end(thread, facts);
    ftr_fact_rdma_devices(thread);
    ftr_process_on(FTR_AT_END, ftr_ucx_report_leaks);
}

/* libucp calls its own functions through the PLT, also on threads of its own. */
enum ftr_code_kind ftr_ucx_classify_caller(const void *code, const struct ftr_function *function,
                                           unsigned level, unsigned detail)
{
    (void)function, (void)detail;
    struct ftr_loaded file;
    if (!ftr_loaded_find(code, &file))
        return FTR_CODE_PROGRAM;
    /* A callback's tail call returns into the callback's wrapper. It gets the callback's site. */
    if (file.exports.dynamic == _DYNAMIC)
        return FTR_CODE_THROUGH;
    bool is_ucp = level == 0 && fnmatch("libucp[.-]*so*", basename(file.name), 0) == 0;
    return is_ucp ? FTR_CODE_INTERNAL : FTR_CODE_PROGRAM;
}
