/* Tells the recorder that code addresses may soon mean other code. */
#include "record/calls/site.h"
#include "record/runtime/libc.h"
#include <dlfcn.h>

FTR_EXPORT int dlclose(void *handle)
{
    __typeof__(&dlclose) real = ftr_libc(FTR_LIBC_DLCLOSE);
    ftr_sites_unloading(true);
    int result = real(handle);
    ftr_sites_unloading(false);
    return result;
}
