#include "support.h"

#include "record/encoding/define.h"
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int enter_scratch(void **state)
{
    char *folder = ftr_format("%s/fitrace-test-XXXXXX", getenv("TMPDIR") ?: "/tmp");
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int leave_scratch(void **state)
{
    int result = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

pid_t start_recording(void (*body)(void), const char *run, const char *const *settings)
{
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child)
        return child;
    alarm(120);
    signal(SIGSEGV, SIG_DFL); /* cmocka's handler would go on with the tests */
    /* A relative folder would count from where the tests started. */
    char here[PATH_MAX];
    char *folder = ftr_format("%s/%s", getcwd(here, sizeof here), run);
    setenv("FITRACE_DIR", folder, 1);
    free(folder);
    for (; settings && *settings; settings++)
        putenv((char *)*settings);
    body();
    exit(0);
}

void expect_clean_exit(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

char *find_file(const char *run, const char *suffix)
{
    glob_t found;
    char *pattern = ftr_format("%s/latest/*%s", run, suffix);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    char *path = ftr_strdup(found.gl_pathv[0]);
    globfree(&found);
    free(pattern);
    return path;
}

struct ftr_reader *open_journal(const char *run, unsigned flags)
{
    char *path = find_file(run, FTR_JOURNAL_SUFFIX);
    struct ftr_text problem = {0};
    struct ftr_reader *reader = ftr_reader_open(path, flags, &problem);
    if (!reader)
        fail_msg("%s: %s", path, ftr_text_string(&problem));
    free(path);
    return reader;
}

struct ftr_text read_file(const char *path)
{
    struct ftr_text text = {0};
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    for (size_t size; (size = fread(ftr_text_room(&text, 65536), 1, 65536, file));)
        text.size += size;
    fclose(file);
    ftr_text_string(&text);
    return text;
}

void *share(size_t size)
{
    void *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(memory != MAP_FAILED);
    return memory;
}

struct ftr_site *site_at(struct ftr_thread *thread, const struct ftr_function *function,
                         const void *caller)
{
    struct ftr_origin *origin = ftr_origin_obtain(thread, function, caller);
    assert_non_null(origin);
    if (!origin->nested_site)
        origin->nested_site =
            ftr_site_without_path(thread, function, caller, ftr_define_code(caller, false), 0);
    return origin->nested_site;
}
