/* What is built in place of the OTF2 export where configure found no libotf2. */
#include "export/export.h"

bool ftr_export_otf2(const struct ftr_sources *sources, const struct ftr_observer *also,
                     const char *folder, const char *name, struct ftr_text *problem)
{
    (void)sources, (void)also, (void)folder, (void)name;
    ftr_text_put(problem, "this fitrace was built without libotf2 3. Install it (Debian: "
                          "libotf2-trace-dev) and build again, or use --to chrome");
    return false;
}
