#include "pack/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const char *scratch_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

/* Network file systems lack O_TMPFILE, so the file has a name for a moment. */
int ftr_scratch_file(void)
{
    sigset_t all, before;
    char *path = ftr_format("%s/fitrace-pack-XXXXXX", scratch_folder());
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(path);
    return descriptor;
}

void ftr_scratch_file_explain(int error, struct ftr_text *problem)
{
    ftr_text_printf(problem,
                    "cannot write a temporary file in %s: %s. Set TMPDIR to another folder",
                    scratch_folder(), strerror(error));
}
