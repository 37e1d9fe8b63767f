#include "analyse/diff/binaries.h"

/* The size of "libpetsc" in "libpetsc.so.3.18", so that two versions of a library pair. */
static size_t stem_size(const char *name)
{
    const char *suffix = strstr(name, ".so");
    return suffix ? (size_t)(suffix - name) : strlen(name);
}

/* A file at the same path is preferred, as two packages may each have a _core.so. */
static const struct ftr_module *counterpart(const struct ftr_module *module,
                                            const struct ftr_reader *reader)
{
    const char *name = basename(module->path);
    const struct ftr_module *found = NULL, *each;
    for (uint64_t number = 1; (each = ftr_reader_module(reader, number)); number++) {
        const char *other = basename(each->path);
        if (strcmp(each->path, module->path) == 0 ||
            (*module->build_id && strcmp(each->build_id, module->build_id) == 0))
            return each;
        if (!found && stem_size(other) == stem_size(name) &&
            strncmp(name, other, stem_size(name)) == 0)
            found = each;
    }
    return found;
}

static void compare_modules(struct ftr_text *lines, const struct ftr_module *one,
                            const struct ftr_module *other)
{
    bool has_id = *one->build_id || *other->build_id;
    if (has_id ? strcmp(one->build_id, other->build_id) == 0
               : one->size == other->size && one->mtime == other->mtime)
        return;
    char *how = strcmp(one->path, other->path) != 0 ? ftr_format("%s -> %s", one->path, other->path)
                : has_id ? ftr_format("build %.8s -> %.8s", *one->build_id ? one->build_id : "none",
                                      *other->build_id ? other->build_id : "none")
                         : ftr_strdup("its size or its time of change");
    char *line = ftr_format("The binary %s changed: %s", basename(other->path), how);
    ftr_text_printable(lines, line, strlen(line));
    ftr_text_put(lines, "\n");
    free(line);
    free(how);
}

void ftr_compare_binaries(struct ftr_pair *pair)
{
    const struct ftr_module *module;
    for (uint64_t number = 1; (module = ftr_reader_module(pair->sides[0].reader, number));
         number++) {
        const struct ftr_module *other = counterpart(module, pair->sides[1].reader);
        if (other)
            compare_modules(&pair->binaries, module, other);
    }
}

void ftr_note_binaries(struct ftr_text *notes, struct ftr_pair *pair)
{
    for (size_t start = 0, size; start < pair->binaries.size; start += size) {
        const char *line = ftr_text_string(&pair->binaries) + start;
        size = strcspn(line, "\n") + 1;
        if (!notes->size || !memmem(notes->data, notes->size, line, size))
            ftr_text_add(notes, line, size);
    }
    ftr_text_free(&pair->binaries);
}
