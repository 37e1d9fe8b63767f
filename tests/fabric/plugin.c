/* A plug-in that links to libfabric, for loading.c. */
#include <rdma/fabric.h>

int discover(void)
{
    struct fi_info *hints = fi_allocinfo();
    struct fi_info *info = NULL;
    int result = fi_getinfo(FI_VERSION(1, 5), NULL, NULL, 0, hints, &info);
    fi_freeinfo(info);
    fi_freeinfo(hints);
    return result;
}
