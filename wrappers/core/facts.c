#include "core/facts.h"

#include "record/runtime/lock.h"
#include <glob.h>
#include <stdio.h>
#include <string.h>

void ftr_list_in_start(struct ftr_thread *thread, struct ftr_listing *listing, const char *text)
{
    static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
    ftr_lock(&lock);
    unsigned index = 0;
    while (index < listing->count && strcmp(listing->texts[index], text) != 0)
        index++;
    char *copy = index == listing->count && index < FTR_MAX_LISTED ? strdup(text) : NULL;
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

/* The kernel writes a port's state as "4: ACTIVE". */
static bool is_active(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char state[16];
    bool active = fgets(state, sizeof state, file) && strncmp(state, "4:", 2) == 0;
    (void)fclose(file);
    return active;
}

/* Soft-RoCE and soft-iWARP run on the same stack as TCP does. */
static bool is_emulated(const char *device)
{
    return strncmp(device, "rxe", 3) == 0 || strncmp(device, "siw", 3) == 0;
}

void ftr_fact_rdma_devices(struct ftr_thread *thread)
{
    static struct ftr_listing devices = {.key = "rdma_devices"};
    glob_t found;
    if (glob("/sys/class/infiniband/*/ports/*/state", 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char device[64], port[8], name[sizeof device + sizeof port];
        const char *path = found.gl_pathv[i];
        if (sscanf(path, "/sys/class/infiniband/%63[^/]/ports/%7[^/]", device, port) != 2 ||
            is_emulated(device) || !is_active(path))
            continue;
        (void)snprintf(name, sizeof name, "%s:%s", device, port);
        ftr_list_in_start(thread, &devices, name);
    }
    globfree(&found);
}
