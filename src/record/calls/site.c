#include "record/calls/site.h"

#include "record/runtime/settings.h"

struct ftr_site *ftr_site_add(struct ftr_thread *thread, struct ftr_site **bucket,
                              const struct ftr_function *function, const void *caller,
                              const void *outer)
{
    size_t words = (size_t)function->entry_words + function->exit_words;
    struct ftr_site *site =
        ftr_arena_take(&thread->arena, sizeof *site + words * sizeof *site->words);
    if (!site) {
        *thread->spare_site = (struct ftr_site){.function = function, .filtered = true};
        return thread->spare_site;
    }
    *site = (struct ftr_site){.caller = caller,
                              .outer = outer,
                              .function = function,
                              .next = *bucket,
                              .filtered = !ftr_settings_want_call(function->name)};
    return *bucket = site;
}
