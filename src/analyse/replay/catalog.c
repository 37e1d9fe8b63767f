#include "analyse/replay/catalog.h"

#include "analyse/roles/shape.h"

static enum ftr_call_kind kind_of(uint64_t roles)
{
    if (roles & FTR_ROLE(collective))
        return FTR_KIND_COLLECTIVE;
    if (roles & (FTR_ROLE(receive) | FTR_ROLE(probe)))
        return FTR_KIND_RECEIVE;
    if (roles & (FTR_ROLE(send) | FTR_ROLE(rma) | FTR_ROLE(start)))
        return FTR_KIND_SEND;
    if (roles & (FTR_ROLE(wait) | FTR_ROLE(test) | FTR_ROLE(rma_sync)))
        return FTR_KIND_WAIT;
    return roles & FTR_ROLE(mpi) ? FTR_KIND_OTHER : FTR_KIND_OTHER_LAYER;
}

static enum ftr_pattern pattern_of(const struct ftr_function *function, uint64_t roles)
{
    if (roles & FTR_ROLE(neighbour))
        return FTR_PATTERN_NEIGHBOURS;
    if (roles & (FTR_ROLE(broadcast) | FTR_ROLE(scatter)))
        return FTR_PATTERN_FROM_ROOT;
    if (roles & (FTR_ROLE(gather) | FTR_ROLE(reduce)))
        return FTR_PATTERN_TO_ROOT;
    if (roles & (FTR_ROLE(scan) | FTR_ROLE(exscan)))
        return FTR_PATTERN_PREFIX;
    bool sparse = (roles & FTR_ROLE(alltoall)) && ftr_field_used_as(function, "recv_counts");
    return (roles & FTR_PATTERN_ROLES) && !sparse ? FTR_PATTERN_ALL : FTR_PATTERN_UNKNOWN;
}

static struct ftr_run_function *find_function(struct ftr_catalog *catalog,
                                              const struct ftr_function *function)
{
    struct ftr_run_function *known;
    HASH_FIND_STR(catalog->functions, function->name, known);
    if (known)
        return known;
    const char *roles = function->roles;
    uint64_t mpi_roles = ftr_mpi_roles_of(function);
    known = ftr_alloc(1, sizeof *known);
    *known = (struct ftr_run_function){
        .name = ftr_strdup(function->name),
        .roles = ftr_strdup(roles),
        .layer = ftr_copy(roles, strcspn(roles, " ")),
        .number = HASH_COUNT(catalog->functions),
        .kind = kind_of(mpi_roles),
        .pattern = pattern_of(function, mpi_roles),
        .starts_mpi = mpi_roles & FTR_ROLE(init),
        .ends_mpi = mpi_roles & FTR_ROLE(finalize),
        .probes = mpi_roles & FTR_ROLE(probe),
        .is_fabric = ftr_is_of_layer(function, "fabric"),
        .transfers = ftr_has_word(roles, "fi-transfer"),
        .registers = ftr_has_word(roles, "fi-register"),
        .closes = ftr_has_word(roles, "fi-close"),
        .is_query = function->traits & FTR_QUERY,
    };
    HASH_ADD_KEYPTR(hh, catalog->functions, known->name, strlen(known->name), known);
    return known;
}

static struct ftr_run_site *find_site(struct ftr_catalog *catalog,
                                      const struct ftr_function *function, const char *at)
{
    char *key = ftr_format("%s %s", function->name, at ? at : "?");
    size_t size = strlen(key);
    struct ftr_run_site *site;
    HASH_FIND(hh, catalog->sites, key, size, site);
    if (!site) {
        site = ftr_alloc(1, sizeof *site + size + 1);
        memcpy(site->key, key, size);
        site->function = find_function(catalog, function);
        site->at = site->key + strlen(function->name) + 1;
        site->number = HASH_COUNT(catalog->sites);
        HASH_ADD_KEYPTR(hh, catalog->sites, site->key, size, site);
    }
    free(key);
    return site;
}

const struct ftr_local_site *ftr_catalog_add(struct ftr_catalog *catalog,
                                             const struct ftr_task *task,
                                             const struct ftr_function *function, uint32_t site)
{
    struct ftr_local_sites *local = &catalog->tasks[task->index];
    FTR_RESERVE(local->sites, local->capacity, (size_t)site + 1);
    local->sites[site] = (struct ftr_local_site){
        .site = find_site(catalog, function, ftr_reader_site(task->reader, site)),
        .bytes = ftr_field_used_as(function, "bytes"),
        .entries = ftr_field_used_as(function, "entries"),
    };
    return &local->sites[site];
}

void ftr_catalog_init(struct ftr_catalog *catalog, size_t task_count)
{
    *catalog = (struct ftr_catalog){.tasks = ftr_alloc(task_count, sizeof *catalog->tasks),
                                    .task_count = task_count};
}

void ftr_catalog_forget_tasks(struct ftr_catalog *catalog)
{
    for (size_t i = 0; i < catalog->task_count; i++) {
        free(catalog->tasks[i].sites);
        catalog->tasks[i] = (struct ftr_local_sites){0};
    }
}

static void free_function(struct ftr_run_function *function)
{
    free(function->name);
    free(function->roles);
    free(function->layer);
    free(function);
}

void ftr_catalog_free(struct ftr_catalog *catalog)
{
    FTR_TABLE_FREE(catalog->sites, free);
    FTR_TABLE_FREE(catalog->functions, free_function);
    ftr_catalog_forget_tasks(catalog);
    free(catalog->tasks);
}

bool ftr_call_failed(const struct ftr_item *call)
{
    const struct ftr_function *function = call->function;
    if (call->fruitless || !function->field_count)
        return false;
    const struct ftr_field *result = &function->fields[function->field_count - 1];
    uint64_t word = ftr_item_word(call, result);
    if (!word || word == FTR_ABSENT)
        return false;
    if (ftr_has_word(result->use, "error") && !ftr_is_of_layer(function, "fabric"))
        return true;
    return (int64_t)word < 0 && result->type->class == FTR_CLASS_INT &&
           !strcmp(result->name, "ret") && ftr_is_of_layer(function, "fabric");
}
