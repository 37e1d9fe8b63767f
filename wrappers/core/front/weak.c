/* Programs test weak references to learn whether a library, or a newer function of it, is there.
 * fitrace defines them all, so it takes back those that would have been NULL without it. */
#include "core/front/lookup.h"
#include "core/front/references.h"
#include "core/front/stub.h"
#include "record/calls/site.h"
#include "record/loader/loaded.h"
#include <errno.h>

extern void __sanitizer_print_stack_trace(void) __attribute__((weak));
static bool constructed;

static void clear_if_undefined(const struct ftr_reference *reference, void *unused)
{
    (void)unused;
    if (reference->is_optional && ftr_only_fitrace_defines(reference->name, *reference->pointer))
        ftr_reference_set(reference, NULL);
}

static void correct_file_around(const void *code)
{
    int saved_errno = errno;
    ftr_references_visit(ftr_exports_around(code), clear_if_undefined, NULL);
    errno = saved_errno;
}

/* The C library's start-up code in every file calls this, if it is defined, once the file is
 * relocated and before its constructors. It is meant for gprof, whose programs define their own. */
FTR_EXPORT void __gmon_start__(void);
FTR_EARLY void __gmon_start__(void)
{
    if (constructed || !__sanitizer_print_stack_trace)
        correct_file_around(__builtin_return_address(0));
    /* The new file may lie where another did, whose dlclose() went past fitrace (RTLD_DEEPBIND). */
    if (constructed) {
        ftr_file_changes++;
        ftr_sites_unloading(true);
        ftr_sites_unloading(false);
    }
}

static int correct_file(struct dl_phdr_info *file, size_t size, void *unused)
{
    (void)size;
    ftr_references_visit(ftr_exports_of(file), clear_if_undefined, unused);
    return 0;
}

__attribute__((constructor)) static void correct_first_files(void)
{
    int saved_errno = errno;
    constructed = true;
    dl_iterate_phdr(correct_file, NULL);
    errno = saved_errno;
}
