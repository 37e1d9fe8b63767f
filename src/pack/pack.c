#include "pack/pack.h"

#include "base/settings/options.h"
#include "pack/expansion.h"
#include "pack/scratch.h"
#include "pack/snapshot.h"
#include "pack/variables.h"
#include "read/file/packed.h"
#include "read/journal/alive.h"
#include "read/totals/totals.h"
#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROOM_FOR_END = 1 << 20, /* more than the last header and the end of an archive */
};

struct packer {
    const struct ftr_sources *sources;
    struct ftr_pack_options options;
    struct ftr_anonymiser *anonymiser;
    struct archive *archive; /* NULL while the anonymiser only learns */
    char *name;
    int spool, spool_error;
    bool failed;
};

static void write_bytes(void *context, const void *bytes, size_t size)
{
    struct packer *self = context;
    if (!self->failed && size)
        self->failed = archive_write_data(self->archive, bytes, size) != (la_ssize_t)size;
}

/* No member has an owner. Each is private, also when tar unpacks it. */
static void begin_member(struct packer *self, const char *stem, const char *suffix, uint64_t size)
{
    struct archive_entry *entry = archive_entry_new();
    char *path = ftr_format("%s/%s%s", self->name, stem, suffix);
    for (char *at = path; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = '_';
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | S_IRUSR | S_IWUSR);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, self->sources->run->start_wall_ns / 1000000000, 0);
    self->failed = self->failed || archive_write_header(self->archive, entry) != ARCHIVE_OK;
    archive_entry_free(entry);
    free(path);
}

static void add_member(struct packer *self, const char *stem, const char *suffix, const void *bytes,
                       size_t size)
{
    if (!self->archive || !size)
        return;
    begin_member(self, stem, suffix, size);
    write_bytes(self, bytes, size);
}

static char *stem_of(const struct ftr_run_process *process)
{
    if (process->rank < 0)
        return ftr_format("process-%zu", process->index);
    return process->world ? ftr_format("world-%d/rank-%d", process->world, process->rank)
                          : ftr_format("rank-%d", process->rank);
}

static void add_journal(struct packer *self, size_t index, const struct ftr_packed_life *life)
{
    struct ftr_snapshot snapshot;
    struct ftr_copier copier = {self->sources->readers[index], self->anonymiser};
    struct ftr_text totals = ftr_totals_file(copier.reader);
    self->spool_error = ftr_snapshot_take(&snapshot, &copier, self->spool);
    if (self->archive && !self->spool_error) {
        char *stem = stem_of(self->sources->processes[index]);
        begin_member(self, stem, FTR_JOURNAL_SUFFIX, ftr_snapshot_size(&snapshot));
        ftr_snapshot_write(&snapshot, write_bytes, self);
        if (snapshot.preamble.header.state != FTR_STATE_ENDED)
            add_member(self, stem, FTR_LIFE_SUFFIX, life, sizeof *life);
        add_member(self, stem, FTR_TOTALS_SUFFIX, totals.data, totals.size);
        free(stem);
    }
    ftr_text_free(&totals);
    ftr_snapshot_free(&snapshot);
    self->options.journal_done();
}

/* Only the program stays. A launcher's words, such as "self", are not looked for in other text.
 */
static char *anonymous_line(struct ftr_anonymiser *anonymiser, const char *line)
{
    struct ftr_text out = {0};
    char *words = ftr_strdup(line), *rest = words;
    ftr_text_put(&out, ftr_anonymise(anonymiser, FTR_MEANS_CODE, basename(strsep(&rest, " "))));
    ftr_text_put(&out, rest ? " ..." : "");
    free(words);
    ftr_text_string(&out);
    return out.data;
}

static void add_commands(struct packer *self)
{
    const struct ftr_launches *launches = &self->sources->run->launches;
    struct ftr_text text = {0};
    for (size_t i = 0; i < launches->count; i++) {
        struct ftr_launched command = launches->items[i];
        char *line = self->anonymiser ? anonymous_line(self->anonymiser, command.line) : NULL;
        struct ftr_text failed = {0};
        char *names = ftr_strdup(command.failed_runs);
        for (char *rest = names, *name; (name = strsep(&rest, "/"));)
            if (*name)
                ftr_text_printf(&failed, "%s/",
                                strcmp(name, self->sources->run->name) == 0
                                    ? self->name
                                    : ftr_anonymise(self->anonymiser, FTR_MEANS_PATH, name));
        command.failed_runs = ftr_text_string(&failed);
        command.launch = ftr_anonymise(self->anonymiser, FTR_MEANS_TEXT, command.launch);
        command.line = line ? line : command.line;
        ftr_launched_encode(&command, &text);
        ftr_text_free(&failed);
        free(names);
        free(line);
    }
    add_member(self, "", FTR_COMMANDS_FILE, text.data, text.size);
    ftr_text_free(&text);
}

static void add_unreadable(struct packer *self)
{
    const struct ftr_run *run = self->sources->run;
    struct ftr_text text = {0};
    for (size_t i = 0; i < run->unreadable_count; i++)
        ftr_text_printf(
            &text, "%s%c%s%c",
            ftr_anonymise(self->anonymiser, FTR_MEANS_TEXT, basename(run->unreadable[i].path)), 0,
            run->unreadable[i].problem, 0);
    add_member(self, "", FTR_UNREADABLE_FILE, text.data, text.size);
    ftr_text_free(&text);
}

static void add_variables(struct packer *self)
{
    struct ftr_text text = {0};
    ftr_kept_variables_encode(&(struct ftr_copier){.anonymiser = self->anonymiser}, &text);
    add_member(self, "", FTR_VARIABLES_FILE, text.data, text.size);
    ftr_text_free(&text);
}

static void add_run(struct packer *self, const struct ftr_packed_life *lives)
{
    for (size_t i = 0; i < self->sources->count && !self->failed && !self->spool_error; i++)
        add_journal(self, i, &lives[i]);
    add_variables(self);
    add_commands(self);
    add_unreadable(self);
}

/* A run that compresses too well would be refused, so it gets bytes that do not compress. */
static void add_padding(struct packer *self)
{
    uint64_t held = (uint64_t)archive_filter_bytes(self->archive, 0) + ROOM_FOR_END;
    uint64_t most = ftr_most_expanded((uint64_t)archive_filter_bytes(self->archive, -1));
    if (held <= most)
        return;
    size_t count = (held - most) / (FTR_MAX_EXPANSION / 2) / sizeof(uint64_t) + 1;
    uint64_t *noise = ftr_alloc(count, sizeof *noise);
    for (size_t i = 0; i < count; i++)
        noise[i] = ftr_mix(i, ftr_mix(i, held));
    add_member(self, "", ".padding", noise, count * sizeof *noise);
    free(noise);
}

static void learn_user(struct ftr_anonymiser *anonymiser, uid_t id)
{
    const struct passwd *user = getpwuid(id);
    if (user)
        ftr_anonymise(anonymiser, FTR_MEANS_USER, user->pw_name);
}

/* Hosts are numbered in the order of their ranks. A journal does not name its user. */
static void learn_names(struct ftr_anonymiser *anonymiser, const struct ftr_run *run)
{
    static const char *const variables[] = {"USER", "LOGNAME"};
    char here[HOST_NAME_MAX + 1] = "";
    struct stat status;
    for (size_t i = 0; i < run->process_count; i++)
        ftr_anonymise(anonymiser, FTR_MEANS_HOSTS, run->processes[i].host);
    gethostname(here, sizeof here - 1);
    ftr_anonymise(anonymiser, FTR_MEANS_HOSTS, here);
    if (stat(run->path, &status) == 0)
        learn_user(anonymiser, status.st_uid);
    learn_user(anonymiser, getuid());
    for (size_t i = 0; i < FTR_COUNT(variables); i++)
        if (getenv(variables[i]))
            ftr_anonymise(anonymiser, FTR_MEANS_USER, getenv(variables[i]));
}

/* All are asked at once, since a process on another host takes a heartbeat to answer. */
static struct ftr_packed_life *read_lives(const struct ftr_sources *sources)
{
    struct ftr_packed_life *lives = ftr_alloc(sources->count, sizeof *lives);
    for (size_t i = 0; i < sources->count; i++) {
        struct ftr_life_signs signs = ftr_reader_life_signs(sources->readers[i]);
        lives[i] =
            (struct ftr_packed_life){signs.life, signs.proof, signs.shares_pids,
                                     (uint64_t)signs.lag_ns, (uint64_t)ftr_sane_time(signs.age_ns)};
    }
    return lives;
}

static void write_archive(struct packer *self, int descriptor, struct ftr_text *problem)
{
    struct ftr_packed_life *lives = read_lives(self->sources);
    if (self->anonymiser) {
        learn_names(self->anonymiser, self->sources->run);
        add_run(self, lives);
    }
    struct archive *archive = self->archive = archive_write_new();
    self->failed = archive_write_set_format_gnutar(archive) != ARCHIVE_OK ||
                   archive_write_add_filter_zstd(archive) != ARCHIVE_OK ||
                   archive_write_set_bytes_in_last_block(archive, 1) != ARCHIVE_OK ||
                   archive_write_open_fd(archive, descriptor) != ARCHIVE_OK;
    if (!self->failed) {
        add_run(self, lives);
        add_padding(self);
    }
    self->failed = self->failed || archive_write_close(archive) != ARCHIVE_OK;
    if (self->failed)
        ftr_text_put(problem, archive_errno(archive) > 0 ? strerror(archive_errno(archive))
                                                         : archive_error_string(archive) ?: "error");
    archive_write_free(archive);
    free(lives);
}

bool ftr_pack_write(const struct ftr_sources *sources, struct ftr_pack_options options,
                    int descriptor, struct ftr_text *problem)
{
    struct packer self = {sources, options, .spool = ftr_scratch_file()};
    if (self.spool < 0) {
        ftr_scratch_file_explain(errno, problem);
        return false;
    }
    self.anonymiser = options.anonymise ? ftr_anonymiser_new() : NULL;
    self.name = ftr_strdup(options.anonymise || !*sources->run->name ? "run" : sources->run->name);
    write_archive(&self, descriptor, problem);
    if (self.spool_error && !self.failed)
        ftr_scratch_file_explain(self.spool_error, problem);
    ftr_anonymiser_free(self.anonymiser);
    free(self.name);
    close(self.spool);
    return !self.failed && !self.spool_error;
}
