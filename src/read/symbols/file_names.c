#include "read/symbols/file_names.h"

#include "base/find.h"
#include "base/table.h"
#include <inttypes.h>
#include <pthread.h>

/* The paths that end in one base name. */
struct path_group {
    char **paths;
    size_t count, capacity;
    UT_hash_handle hh;
};

static struct path_group *by_base_name;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Each part follows a slash, and none is empty, "." or "..". For free(). */
static char *normalise(const char *path)
{
    char *normal = ftr_alloc(strlen(path) + 2, 1), *end = normal;
    for (size_t size; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        if (size == 2 && strncmp(path, "..", 2) == 0) {
            while (end > normal && *--end != '/') {
            }
        } else if (size > 1 || (size == 1 && *path != '.')) {
            *end++ = '/';
            end = mempcpy(end, path, size);
        }
    }
    if (end == normal)
        *end++ = '/';
    *end = '\0';
    return normal;
}

static const char *shortest_ending(const struct path_group *group, const char *path)
{
    const char *ending = strrchr(path, '/');
    for (size_t i = 0; i < group->count; i++)
        while (group->paths[i] != path && ending > path && ftr_ends_with(group->paths[i], ending))
            ending = memrchr(path, '/', (size_t)(ending - path));
    return ending + 1;
}

const char *ftr_file_name(const char *path)
{
    char *normal = normalise(path);
    const char *base_name = strrchr(normal, '/');
    pthread_mutex_lock(&lock);
    struct path_group *group;
    HASH_FIND_STR(by_base_name, base_name, group);
    if (!group) {
        group = ftr_alloc(1, sizeof *group);
        HASH_ADD_KEYPTR(hh, by_base_name, base_name, strlen(base_name), group);
    }
    size_t index = 0;
    while (index < group->count && strcmp(group->paths[index], normal) != 0)
        index++;
    if (index == group->count) {
        FTR_RESERVE(group->paths, group->capacity, index + 1);
        group->paths[group->count++] = normal;
    } else {
        free(normal);
    }
    const char *name = shortest_ending(group, group->paths[index]);
    pthread_mutex_unlock(&lock);
    return name;
}

char *ftr_position_name(const struct ftr_location *location, const struct ftr_line *line)
{
    if (line)
        return ftr_format("%s:%u", ftr_file_name(line->file), line->line);
    if (location->module)
        return ftr_format("%s+0x%" PRIx64, basename(location->module->path), location->offset);
    return ftr_format("0x%" PRIx64, location->offset);
}
