#include "cli/destination.h"

#include "cli/columns.h"
#include "cli/command.h"
#include "format/layout.h"
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *ftr_destination_open(const char *path)
{
    if (!strcmp(path, "-"))
        return stdout;
    const char *suffix = strrchr(path, '.');
    if (suffix && !strcmp(suffix, FTR_JOURNAL_SUFFIX))
        ftr_fail("%s is named like a journal; give -o another name", path);
    FILE *file = fopen(path, "we");
    if (!file)
        ftr_fail("cannot write %s: %s. Name another file with -o", path, strerror(errno));
    return file;
}

void ftr_destination_close(FILE *file, const char *path, const char *advice)
{
    if (file == stdout)
        return;
    bool failed = ferror(file);
    failed |= fclose(file) != 0;
    int error = errno;
    struct stat status;
    bool is_file = !lstat(path, &status) && S_ISREG(status.st_mode);
    if (failed && is_file)
        unlink(path);
    if (failed)
        ftr_fail("cannot write %s: %s", path, strerror(error));
    if (is_file)
        ftr_note("Wrote %s (%s). %s", path, ftr_figure_bytes((uint64_t)status.st_size).text,
                 advice);
}
