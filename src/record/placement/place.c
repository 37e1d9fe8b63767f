#include "record/placement/place.h"

#include "base/settings/options.h"
#include "record/placement/files.h"
#include "record/placement/folder.h"
#include "record/placement/naming.h"
#include "record/runtime/message.h"
#include "record/runtime/proc.h"
#include "record/runtime/settings.h"
#include "record/runtime/state.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOVE_WAIT_MS = 2000,
    REPORTING_RANKS = 8, /* when all ranks fail alike, these say so, and one in 1024 of the rest */
};

static char first_folder[PATH_MAX];
static char *runs, *run;

/* Signal handlers read these, so a stem is never freed. */
static const char *_Atomic stem;
static const char *_Atomic unranked_stem; /* where the files go if the rank is taken away */
static _Atomic bool moving;
static ino_t journal_inode;

/* The program may change its folder before its first call. */
__attribute__((constructor)) static void remember_folder(void)
{
    int saved_errno = errno;
    if (!*first_folder && !getcwd(first_folder, sizeof first_folder))
        *first_folder = '\0';
    errno = saved_errno;
}

static bool join(char *path, size_t size, const char *start, const char *suffix)
{
    if (!start || strlen(start) + strlen(suffix) >= size) {
        errno = start ? ENAMETOOLONG : ENOENT;
        return false;
    }
    stpcpy(stpcpy(path, start), suffix);
    return true;
}

static bool holds_journal(const char *start, char *path, size_t size)
{
    struct stat status;
    return join(path, size, start, FTR_JOURNAL_SUFFIX) && lstat(path, &status) == 0 &&
           status.st_ino == journal_inode;
}

bool ftr_place_is_kept(void)
{
    char path[PATH_MAX];
    return holds_journal(stem, path, sizeof path);
}

bool ftr_place_path(const char *suffix, char *path, size_t size)
{
    for (int waited = 0; moving && waited < MOVE_WAIT_MS; waited++)
        poll(NULL, 0, 1);
    const char *present = stem;
    if (unranked_stem && !holds_journal(present, path, size))
        present = unranked_stem;
    return join(path, size, present, suffix);
}

/* A program that has closed stdout must not print into a journal. */
static int above_standard(int descriptor)
{
    if (descriptor < 0 || descriptor > STDERR_FILENO)
        return descriptor;
    int higher = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), error = errno;
    close(descriptor);
    errno = error;
    return higher;
}

int ftr_place_open(const char *suffix, int flags)
{
    char path[PATH_MAX];
    int descriptor = -1;
    flags |= O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    /* Open an existing file first. Creating it at once could leave a file under a name that has
     * just been given up. */
    for (int last = 0; last <= 1 && descriptor < 0; last++)
        if (ftr_place_path(suffix, path, sizeof path))
            descriptor = open(path, last ? flags : flags & ~O_CREAT, 0600);
    return above_standard(descriptor);
}

static void adopt(struct ftr_identity *identity, const struct ftr_name *name)
{
    free(run);
    run = name->run;
    stem = name->stem;
    identity->rank = name->rank;
    identity->world = name->world;
    bool may_lose_rank = name->rank >= 0 && identity->certainty != FTR_CERTAINTY_CONFIRMED;
    static char *unranked;
    if (may_lose_rank && !unranked)
        unranked = ftr_format("%s/%s-%d", run, ftr_host(), getpid());
    unranked_stem = may_lose_rank ? unranked : NULL;
}

static char *find_runs(void)
{
    /* Open MPI tells where the job began, even if a wrapper gives each rank a folder. */
    const char *base = getenv("OMPI_MCA_initial_wdir");
    remember_folder();
    if (!base || *base != '/' || access(base, X_OK) != 0)
        base = *first_folder ? first_folder : "/proc/self/cwd";
    return ftr_runs_folder(ftr_settings.dir, base);
}

static void explain_exclusion(const struct ftr_identity *identity, int rank)
{
    for (int other = 0; other < identity->size; other++)
        if (rank != 0 || ftr_settings_want_rank(other))
            return;
    if (identity->size)
        ftr_print_message("FITRACE_RANKS=%.80s names none of the %d ranks, so nothing is traced",
                          ftr_settings.ranks, identity->size);
}

static void delete_file(const char *start, const char *suffix)
{
    char path[PATH_MAX];
    if (join(path, sizeof path, start, suffix))
        unlink(path);
}

int ftr_place_create(void)
{
    struct ftr_identity *identity = ftr_identity();
    int rank = identity->rank;
    if (!ftr_settings_want_rank(rank)) {
        explain_exclusion(identity, rank);
        return -1;
    }
    runs = find_runs();
    struct ftr_name name;
    struct stat status;
    if (!ftr_name_reserve(runs, &identity->job, rank, identity->certainty, &name) ||
        fstat(name.descriptor, &status) != 0) {
        if (rank < REPORTING_RANKS || rank % 1024 == 0 || ftr_settings.ranks)
            ftr_print_message(
                "not tracing: cannot write in %s: %s. Set FITRACE_DIR to another folder", runs,
                strerror(errno));
        if (rank <= 0)
            ftr_settings_print_warnings();
        return -1;
    }
    journal_inode = status.st_ino;
    adopt(identity, &name);
    if (name.is_first)
        ftr_settings_print_warnings();
    /* The name is this process's now, so other files under it are stale or were planted. */
    delete_file(stem, FTR_YAML_SUFFIX);
    delete_file(stem, ".lines");
    int yaml = ftr_settings.yaml ? ftr_place_open(FTR_YAML_SUFFIX, O_WRONLY | O_CREAT) : -1;
    if (yaml >= 0)
        close(yaml);
    return above_standard(name.descriptor);
}

static void delete_files(const char *start)
{
    delete_file(start, FTR_YAML_SUFFIX);
    delete_file(start, FTR_JOURNAL_SUFFIX);
}

void ftr_place_delete(void)
{
    if (ftr_place_is_kept())
        delete_files(stem);
}

void ftr_place_move(struct ftr_identity *identity, int rank)
{
    char present[PATH_MAX], path[PATH_MAX];
    struct ftr_name name;
    identity->rank = rank;
    if (!ftr_place_path("", present, sizeof present) || !holds_journal(present, path, sizeof path))
        return; /* deleted, which the recorder reports */
    if (!ftr_settings_want_rank(rank)) {
        explain_exclusion(identity, rank);
        ftr_process_stop();
        delete_files(present);
        ftr_folder_remove_if_empty(run);
        return;
    }
    if (!ftr_name_reserve(runs, &identity->job, rank, identity->certainty, &name)) {
        ftr_print_message("cannot rename %s for its rank: %s", path, strerror(errno));
        return;
    }
    close(name.descriptor);
    moving = true;
    bool moved = ftr_files_move(present, name.stem);
    char *left = ftr_strdup(run);
    if (moved)
        adopt(identity, &name);
    moving = false;
    if (!moved) {
        ftr_print_message("cannot rename %s for its rank: %s", path, strerror(errno));
        delete_files(name.stem);
        free(name.stem);
        free(name.run);
    } else if (strcmp(left, run) != 0) {
        ftr_folder_remove_if_empty(left);
    }
    free(left);
}
