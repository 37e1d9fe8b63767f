#include "base/find.h"

#include "base/text.h"
#include <fnmatch.h>

glob_t ftr_find_below(const char *folder, size_t size, const char *pattern, int flags)
{
    struct ftr_text whole = {0};
    for (size_t i = 0; i < size; i++)
        ftr_text_printf(&whole, "%s%c", strchr("*?[{},\\", folder[i]) ? "\\" : "", folder[i]);
    ftr_text_put(&whole, pattern);
    glob_t found = {0};
    glob(ftr_text_string(&whole), GLOB_BRACE | flags, NULL, &found);
    ftr_text_free(&whole);
    return found;
}

bool ftr_matches_any(const char *name, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, name, 0) == 0)
            return true;
    return false;
}

bool ftr_ends_with(const char *text, const char *ending)
{
    size_t size = strlen(text), ending_size = strlen(ending);
    return size >= ending_size && strcmp(text + size - ending_size, ending) == 0;
}
