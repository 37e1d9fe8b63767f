/* Tells the recorder and the stubs that code addresses may soon mean other code. */
#include "core/front/stub.h"
#include "record/calls/site.h"
#include "record/runtime/libc.h"
#include <dlfcn.h>

FTR_EXPORT int dlclose(void *handle)
{
    __typeof__(&dlclose) real = ftr_libc(FTR_LIBC_DLCLOSE);
    ftr_sites_unloading(true);
    ftr_file_changes++;
    int result = real(handle);
    ftr_file_changes++;
    ftr_sites_unloading(false);
    return result;
}
