#include "analyse/checks/transports/settings.h"

#include "analyse/checks/fabric/no_provider_cause.h"
#include "analyse/transports/routes.h"

const char *ftr_phrase_settings(const struct ftr_task *task, bool of_ucx)
{
    static const char *const names[2][3] = {
        {"FI_PROVIDER", "OMPI_MCA_mtl_ofi_provider_include", "I_MPI_OFI_PROVIDER"},
        {"UCX_TLS", "UCX_NET_DEVICES"},
    };
    const char *phrase = NULL;
    for (size_t i = 0; i < FTR_COUNT(*names) && names[of_ucx][i]; i++) {
        char *value = ftr_variable_of(task, names[of_ucx][i]);
        if (value && strcmp(value, "all") != 0)
            phrase = ftr_phrase("%s%s%s=%s", phrase ? phrase : "", phrase ? " and " : "",
                                names[of_ucx][i], ftr_phrase_text(value));
        free(value);
    }
    return phrase;
}

const char *ftr_phrase_rdma(const struct ftr_task *task)
{
    char *devices = ftr_transports_text(ftr_start_fact(task, "rdma_devices"));
    const char *phrase = *devices ? ftr_phrase_text(devices) : NULL;
    free(devices);
    return phrase;
}

const char *ftr_phrase_owner(const struct ftr_task *owner, const char *address)
{
    if (!owner)
        return address ? ftr_phrase_text(address) : "an unknown peer";
    if (owner->rank < 0)
        return ftr_phrase_task(owner);
    return ftr_phrase("%s on %s", ftr_phrase_task(owner), ftr_phrase_host(owner));
}
