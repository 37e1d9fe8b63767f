/* The libfabric that this process uses, and what `start` says of it. */
#include "fabric/hooks.h"

#include "record/crash/report.h"
#include "record/loader/loaded.h"
#include "record/process.h"
#include "record/runtime/message.h"
#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEWEST_KNOWN_ABI = 9,
    MAX_LISTED = 64,
};

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
static _Atomic bool met;
static _Atomic unsigned abi;
static _Atomic uint32_t library_version;
static char path[PATH_MAX];

unsigned ftr_library_abi(void)
{
    return abi;
}

uint32_t ftr_library_version(void)
{
    return library_version;
}

const char *ftr_library_path(void)
{
    return path;
}

static unsigned newest_abi(void *library)
{
    unsigned minor = NEWEST_KNOWN_ABI;
    for (; minor > 0; minor--) {
        char version[sizeof "FABRIC_1.4294967295"];
        (void)snprintf(version, sizeof version, "FABRIC_1.%u", minor);
        if (ftr_real_symbol(library, "fi_getinfo", version))
            break;
    }
    return minor;
}

void ftr_library_meet(struct ftr_thread *thread, const struct ftr_target *target)
{
    if (met)
        return;
    struct ftr_loaded file = {.name = ""};
    ftr_loaded_find((const void *)target->real, &file);
    void *library = dlopen(file.name, RTLD_LAZY | RTLD_NOLOAD);
    uint32_t version = 0;
    if (library) {
        uint32_t (*get_version)(void) = ftr_real_symbol(library, "fi_version", NULL);
        version = get_version ? get_version() : 0;
        abi = newest_abi(library);
        dlclose(library);
    }
    ftr_lock(&lock);
    if (!met) {
        (void)snprintf(path, sizeof path, "%s", file.name);
        library_version = version;
        if (FI_MAJOR(version) >= 2)
            ftr_fi_use_names_of_version_2();
        struct ftr_event facts = ftr_facts_begin(thread);
        ftr_put_key_word(thread, "libfabric", FTR_TYPE(VERSION), version ? version : FTR_ABSENT);
        ftr_put_key_string(thread, "libfabric_path", path);
        ftr_facts_end(thread, facts);
        ftr_process_on(FTR_AT_EXIT, ftr_probe_run);
        ftr_process_on(FTR_AT_END, ftr_probe_run);
        ftr_process_on(FTR_AT_END, ftr_objects_report_leaks);
        ftr_report_before_abort(ftr_probe_run);
        met = true;
    }
    ftr_unlock(&lock);
}

/* libfabric calls its own exported functions. If that is the first that fitrace sees of it, the
 * program got in some other way. */
void ftr_library_acted_alone(struct ftr_thread *thread)
{
    static _Atomic bool said;
    if (met || atomic_exchange(&said, true))
        return;
    static const char text[] = "libfabric is called in a way that cannot be traced, such as from a "
                               "library opened with RTLD_DEEPBIND";
    ftr_print_message("%s", text);
    struct ftr_event facts = ftr_facts_begin(thread);
    ftr_put_key_string(thread, "libfabric_untraced", text);
    ftr_facts_end(thread, facts);
}

struct listing {
    const char *key;
    unsigned count;
    char *texts[MAX_LISTED];
};

static void list_in_start(struct ftr_thread *thread, struct listing *listing, const char *text)
{
    ftr_lock(&lock);
    unsigned index = 0;
    while (index < listing->count && strcmp(listing->texts[index], text) != 0)
        index++;
    char *copy = index == listing->count && index < MAX_LISTED ? strdup(text) : NULL;
    if (copy) {
        listing->texts[listing->count++] = copy;
        struct ftr_event facts = ftr_facts_begin(thread);
        ftr_put_key(thread, listing->key);
        ftr_put_list(thread);
        for (unsigned i = 0; i < listing->count; i++)
            ftr_put_string(thread, listing->texts[i]);
        ftr_put_end(thread);
        ftr_facts_end(thread, facts);
    }
    ftr_unlock(&lock);
}

void ftr_fact_provider(struct ftr_thread *thread, const char *name)
{
    static struct listing providers = {.key = "fabric_providers"};
    list_in_start(thread, &providers, name);
}

void ftr_fact_address(struct ftr_thread *thread, const char *address)
{
    static struct listing addresses = {.key = "fabric_addresses"};
    list_in_start(thread, &addresses, address);
}
