#include "analyse/replay/catalog.h"

#include "analyse/roles/shape.h"
#include "base/hash.h"
#include "read/render/users_frame.h"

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

/* Empties the text, and gives what it held to the caller. */
static char *take(struct ftr_text *text)
{
    ftr_text_string(text);
    char *string = text->data;
    *text = (struct ftr_text){0};
    return string;
}

static void name_site(struct ftr_run_site *site, struct ftr_users_frame users)
{
    struct ftr_text text = {0};
    if (!users.frame.location) {
        site->at = ftr_strdup("?");
        site->name = ftr_strdup("?");
        return;
    }
    ftr_source_frame_position(&text, users.frame);
    site->at = take(&text);
    ftr_source_frame_describe(&text, users.frame);
    site->name = take(&text);
    site->caller = users.frame.function ? ftr_strdup(users.frame.function) : NULL;
    if (users.library_call.location) {
        ftr_library_call_name(&text, users.library_call);
        site->through = take(&text);
    }
}

static void free_names(struct ftr_run_site *site)
{
    free(site->at);
    free(site->caller);
    free(site->name);
    free(site->through);
}

static struct ftr_run_site *find_site(struct ftr_catalog *catalog,
                                      const struct ftr_function *function,
                                      const struct ftr_frames *frames)
{
    struct ftr_users_frame users = ftr_users_frame(frames);
    struct ftr_run_site named = {0}, *site;
    named.is_mpis_own = !users.frame.location && ftr_is_of_layer(function, "ucx");
    if (!users.frame.location && frames->count)
        users.frame = frames->all[0];
    name_site(&named, users);
    if (ftr_frames_are_pythons_exit(frames)) {
        free(named.name);
        named.name = ftr_strdup("Python's exit");
    }
    char *key =
        ftr_format("%s\n%s\n%s", function->name, named.name, named.through ? named.through : "");
    size_t size = strlen(key);
    HASH_FIND(hh, catalog->sites, key, size, site);
    if (site) {
        free_names(&named);
    } else {
        site = ftr_alloc(1, sizeof *site + size + 1);
        *site = named;
        memcpy(site->key, key, size);
        site->function = find_function(catalog, function);
        site->number = HASH_COUNT(catalog->sites);
        HASH_ADD_KEYPTR(hh, catalog->sites, site->key, size, site);
    }
    free(key);
    return site;
}

static struct ftr_frames frames_of(struct ftr_reader *reader, uint32_t site)
{
    struct ftr_frames frames = ftr_frames_of_site(reader, site);
    bool has_script = false;
    for (size_t i = 0; i < frames.count; i++)
        has_script |= frames.all[i].location->is_python;
    if (!has_script)
        return frames;
    size_t kept = 0;
    for (size_t i = 0; i < frames.count; i++)
        if (!ftr_location_is_interpreter(frames.all[i].location))
            frames.all[kept++] = frames.all[i];
    frames.count = kept;
    return frames;
}

struct ftr_frames ftr_run_path_frames(const struct ftr_run_path *path)
{
    return frames_of(path->reader, path->number_in_reader);
}

static uint64_t hash_name(uint64_t key, const char *name)
{
    return name ? ftr_hash(key, name, strlen(name)) : key;
}

/* The user's frame takes long to find, so that is done once for a path, and not for each rank. */
static struct ftr_run_path *find_path(struct ftr_catalog *catalog, struct ftr_reader *reader,
                                      const struct ftr_function *function, uint32_t site)
{
    struct ftr_frames frames = frames_of(reader, site);
    uint64_t key = hash_name(frames.cut, function->name);
    for (size_t i = 0; i < frames.count; i++)
        key = hash_name(ftr_mix(key, ftr_source_frame_key(frames.all[i])), frames.all[i].function);
    struct ftr_run_path *path;
    HASH_FIND(hh, catalog->paths, &key, sizeof key, path);
    if (!path) {
        path = ftr_alloc(1, sizeof *path);
        *path = (struct ftr_run_path){.key = key,
                                      .site = find_site(catalog, function, &frames),
                                      .reader = reader,
                                      .number_in_reader = site};
        HASH_ADD(hh, catalog->paths, key, sizeof key, path);
    }
    ftr_frames_free(&frames);
    return path;
}

const struct ftr_local_site *ftr_catalog_add(struct ftr_catalog *catalog,
                                             const struct ftr_task *task,
                                             const struct ftr_function *function, uint32_t site)
{
    struct ftr_local_sites *local = &catalog->tasks[task->index];
    FTR_RESERVE(local->sites, local->capacity, (size_t)site + 1);
    struct ftr_run_path *path = find_path(catalog, task->reader, function, site);
    local->sites[site] = (struct ftr_local_site){
        .site = path->site,
        .path = path,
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

static void free_site(struct ftr_run_site *site)
{
    free_names(site);
    free(site);
}

void ftr_catalog_free(struct ftr_catalog *catalog)
{
    FTR_TABLE_FREE(catalog->paths, free);
    FTR_TABLE_FREE(catalog->sites, free_site);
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
    if (ftr_has_word(result->use, "status_code"))
        return (int64_t)word < 0;
    if (ftr_has_word(result->use, "error") && !ftr_is_of_layer(function, "fabric"))
        return true;
    return (int64_t)word < 0 && result->type->class == FTR_CLASS_INT &&
           !strcmp(result->name, "ret") && ftr_is_of_layer(function, "fabric");
}
