#include "base/find.h"

#include "base/text.h"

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
