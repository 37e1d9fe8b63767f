#include "cli/destination.h"

#include "cli/columns.h"
#include "cli/terminal.h"
#include "format/layout.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that exists keeps its mode when it is opened, so that is set before anything is written.
 */
static FILE *open_privately(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    struct stat status;
    if (descriptor < 0)
        return NULL;
    if (!fstat(descriptor, &status) && S_ISREG(status.st_mode))
        (void)fchmod(descriptor, status.st_mode & S_IRWXU);
    return fdopen(descriptor, "w");
}

FILE *ftr_destination_open(const char *path)
{
    if (!strcmp(path, "-"))
        return stdout;
    const char *suffix = strrchr(path, '.');
    if (suffix && !strcmp(suffix, FTR_JOURNAL_SUFFIX))
        ftr_fail("%s is named like a journal; give -o another name", path);
    FILE *file = open_privately(path);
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
