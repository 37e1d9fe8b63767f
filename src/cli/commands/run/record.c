#include "cli/commands/run/record.h"

#include "base/runs.h"
#include "base/settings/options.h"
#include "base/settings/secret.h"
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 400,
    NAMED_FAILURES = 10,
};

char *ftr_command_line(char *const *words)
{
    const char *secrets = getenv("FITRACE_SECRETS");
    struct ftr_text line = {0};
    for (char *const *word = words; *word && line.size <= LONGEST_LINE; word++) {
        const char *quote = !**word || strchr(*word, ' ') ? "'" : "";
        ftr_text_printf(&line, "%s%s", word > words ? " " : "", quote);
        if (secrets && ftr_is_word(secrets, "show"))
            ftr_text_put(&line, *word);
        else
            ftr_text_add_without_secrets(&line, word > words ? word[-1] : "", *word);
        ftr_text_put(&line, quote);
    }
    if (line.size > LONGEST_LINE) {
        line.size = LONGEST_LINE;
        ftr_text_put(&line, "...");
    }
    ftr_text_string(&line);
    return line.data;
}

static bool has_latest(const char *runs)
{
    struct stat status;
    char *latest = ftr_format("%s/" FTR_LATEST, runs);
    bool has = lstat(latest, &status) == 0;
    free(latest);
    return has;
}

void ftr_record_start(const char *runs)
{
    if (has_latest(runs))
        ftr_runs_point_latest(runs, FTR_STARTING);
}

size_t ftr_record_ending(const char *runs, struct ftr_launched command,
                         const struct ftr_made_run *made, size_t count)
{
    struct ftr_text failed = {0};
    size_t chosen = count - 1;
    for (size_t i = 0, failures = 0; i < count && failures < NAMED_FAILURES; i++) {
        if (!made[i].failed)
            continue;
        chosen = failures++ ? chosen : i;
        ftr_text_printf(&failed, "%s/", basename(made[i].path));
    }
    command.run_count = count;
    command.failed_runs = ftr_text_string(&failed);
    for (size_t i = 0; i < count; i++) {
        command.ends_here = i == chosen;
        ftr_launches_append(made[i].path, &command);
    }
    ftr_runs_point_latest(runs, basename(made[chosen].path));
    ftr_text_free(&failed);
    return chosen;
}

/* Only a failed command takes the name in FITRACE_RUN. One that succeeded without MPI may be a step
 * before the job, for which the name stays free. */
static char *make_untraced(const char *runs, const struct ftr_launched *command,
                           const char *program)
{
    const char *given = getenv("FITRACE_RUN");
    struct ftr_job_entry entry = {.number = -1, .entered = command->start_wall_ns / 1000000000};
    unsigned suffix = 1;
    char *name;
    if (command->status && given && ftr_is_run_name(given)) {
        name = ftr_copy(ftr_trim(given).at, ftr_trim(given).size);
        entry.name = ftr_run_name_hash(name);
        suffix += ftr_run_last_suffix(runs, name, false);
    } else {
        char *id = ftr_format("%d", getppid());
        name = ftr_run_default_name(basename(program), id);
        free(id);
    }
    char *run = ftr_run_make(runs, name, suffix, &entry, NULL);
    free(name);
    return run;
}

void ftr_record_untraced(const char *runs, struct ftr_launched command, const char *program)
{
    if (command.status ? !ftr_runs_make(runs) : !ftr_runs_is_starting(runs))
        return;
    struct ftr_made_run made = {make_untraced(runs, &command, program), .failed = command.status};
    if (made.path)
        ftr_record_ending(runs, command, &made, 1);
    free(made.path);
}
