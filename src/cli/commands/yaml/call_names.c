#include "cli/commands/yaml/call_names.h"

#include "base/settings/call_names.h"
#include "base/settings/typos.h"
#include "cli/terminal.h"
#include <stdlib.h>

enum {
    MAX_TYPOS = 3
};

bool ftr_was_any_called(const char *globs, const struct ftr_sources *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct ftr_function *function;
        for (uint64_t site = 1; (function = ftr_reader_site_function(sources->readers[i], site));
             site++)
            if (ftr_globs_match(globs, function->name))
                return true;
    }
    return false;
}

static bool is_traced(const char *glob)
{
    for (size_t i = 0; i < ftr_call_name_count; i++)
        if (ftr_globs_match(glob, ftr_call_names[i]))
            return true;
    return false;
}

static _Noreturn void refuse(const char *glob)
{
    const char **names = ftr_alloc(ftr_call_name_count, sizeof *names);
    for (size_t i = 0; i < ftr_call_name_count; i++)
        names[i] = ftr_call_names[i];
    const char *nearest = ftr_nearest_name(glob, names, ftr_call_name_count, MAX_TYPOS);
    free(names);
    if (nearest && !strpbrk(glob, "*?["))
        ftr_fail("there is no call '%s'; did you mean %s?", glob, nearest);
    ftr_fail("there is no call '%s' in MPI or libfabric", glob);
}

void ftr_require_call_names(const char *globs, const struct ftr_sources *sources)
{
    char *words = ftr_strdup(globs);
    for (char *rest = words, *word; (word = strsep(&rest, ", \t\r\n"));) {
        const char *glob = word + (*word == '-');
        if (*glob && !is_traced(glob) && !ftr_was_any_called(glob, sources))
            refuse(glob);
    }
    free(words);
}
