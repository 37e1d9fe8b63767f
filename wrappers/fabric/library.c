#include "fabric/library.h"

#include "core/facts.h"
#include "record/loader/loaded.h"
#include "record/runtime/lock.h"
#include "record/runtime/message.h"
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    NEWEST_KNOWN_ABI = 9,
};

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
static _Atomic bool identified;
struct ftr_library ftr_library;

void *ftr_library_function(void *library, const char *name, unsigned abi)
{
    char version[sizeof "FABRIC_1.4294967295"];
    (void)snprintf(version, sizeof version, "FABRIC_1.%u", abi);
    return library ? ftr_real_symbol(library, name, version) : NULL;
}

static unsigned newest_abi(void *library)
{
    unsigned abi = NEWEST_KNOWN_ABI;
    while (abi > 0 && !ftr_library_function(library, "fi_getinfo", abi))
        abi--;
    return abi;
}

bool ftr_library_identify(struct ftr_thread *thread, const struct ftr_target *target)
{
    if (identified)
        return false;
    struct ftr_loaded file = {.name = ""};
    ftr_loaded_find((const void *)target->real, &file);
    void *library = dlopen(file.name, RTLD_LAZY | RTLD_NOLOAD);
    uint32_t version = 0;
    if (library) {
        uint32_t (*get_version)(void) = ftr_real_symbol(library, "fi_version", NULL);
        version = get_version ? get_version() : 0;
        ftr_library.abi = newest_abi(library);
        dlclose(library);
    }
    ftr_lock(&lock);
    bool first = !identified;
    if (first) {
        (void)snprintf(ftr_library.path, sizeof ftr_library.path, "%s", file.name);
        ftr_library.version = version;
        if (FI_MAJOR(version) >= 2)
            ftr_fi_use_names_of_version_2();
        struct ftr_event facts = ftr_facts_begin(thread);
        ftr_put_key_word(thread, "libfabric", FTR_TYPE(VERSION), version ? version : FTR_ABSENT);
        ftr_put_key_string(thread, "libfabric_path", ftr_library.path);
        ftr_facts_end(thread, facts);
        identified = true;
    }
    ftr_unlock(&lock);
    if (first)
        ftr_fact_rdma_devices(thread);
    return first;
}

void ftr_library_called_itself(struct ftr_thread *thread)
{
    static _Atomic bool said;
    if (identified || atomic_exchange(&said, true))
        return;
    static const char text[] = "libfabric is called in a way that cannot be traced, such as from a "
                               "library opened with RTLD_DEEPBIND";
    ftr_print_message("%s", text);
    struct ftr_event facts = ftr_facts_begin(thread);
    ftr_put_key_string(thread, "libfabric_untraced", text);
    ftr_facts_end(thread, facts);
}

void ftr_fact_provider(struct ftr_thread *thread, const char *name)
{
    static struct ftr_listing providers = {.key = "fabric_providers"};
    ftr_list_in_start(thread, &providers, name);
}

void ftr_fact_address(struct ftr_thread *thread, const char *address)
{
    static struct ftr_listing addresses = {.key = "fabric_addresses"};
    ftr_list_in_start(thread, &addresses, address);
}
