#include "record/runtime/settings.h"

#include "base/runs.h"
#include "base/settings/options.h"
#include "base/settings/typos.h"
#include "record/runtime/message.h"
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define PREFIX "FITRACE_"

enum {
    LONGEST_DIR = 3500,
};

struct ftr_settings ftr_settings = {
    .dir = FTR_DEFAULT_DIR,
    .yaml = true,
    .max_size = FTR_DEFAULT_MAX_SIZE,
    .max_yaml = FTR_DEFAULT_MAX_YAML,
};

static struct ftr_ranks wanted_ranks;
static char **warnings;
static size_t warning_count, warning_capacity;

static void warn(char *line)
{
    FTR_RESERVE(warnings, warning_capacity, warning_count + 1);
    warnings[warning_count++] = line;
}

static bool keep(const char **setting, const char *value, bool sound)
{
    struct ftr_span span = ftr_trim(value);
    if (sound)
        *setting = ftr_copy(span.at, span.size);
    return sound;
}

static bool set_dir(const char *value)
{
    return keep(&ftr_settings.dir, value, strlen(value) <= LONGEST_DIR);
}

static bool set_run(const char *value)
{
    return keep(&ftr_settings.run, value, ftr_is_run_name(value));
}

static bool set_yaml(const char *value)
{
    return ftr_parse_switch(value, &ftr_settings.yaml);
}

/* MPI's backend reads this one itself, before the trace starts. */
static bool set_check(const char *value)
{
    bool on;
    return ftr_parse_switch(value, &on);
}

static bool set_limit(const char *name, const char *value, uint64_t least, uint64_t *limit)
{
    uint64_t bytes;
    if (!ftr_parse_size(value, &bytes) || !bytes)
        return false;
    if (bytes < least)
        warn(ftr_format(PREFIX "%s=%.80s is too small; using %dK, the least", name, value,
                        (int)(least >> 10)));
    *limit = bytes < least ? least : bytes;
    return true;
}

static bool set_max_size(const char *value)
{
    return ftr_settings.has_max_size =
               set_limit("MAX_SIZE", value, FTR_LEAST_JOURNAL, &ftr_settings.max_size);
}

static bool set_max_yaml(const char *value)
{
    return ftr_settings.has_max_yaml =
               set_limit("MAX_YAML", value, FTR_LEAST_YAML, &ftr_settings.max_yaml);
}

static bool set_checkpoints(const char *value)
{
    uint64_t bytes;
    if (ftr_is_word(value, "auto"))
        return true;
    if (!ftr_parse_size(value, &bytes) || !bytes || bytes > 1 << 20)
        return false;
    ftr_settings.checkpoints = bytes;
    return true;
}

static bool set_calls(const char *value)
{
    return ftr_is_word(value, "all *") ||
           keep(&ftr_settings.calls, value, ftr_globs_are_valid(value));
}

static bool set_ranks(const char *value)
{
    return ftr_is_word(value, "all *") ||
           keep(&ftr_settings.ranks, value, ftr_parse_ranks(value, &wanted_ranks));
}

static bool set_hang(const char *value)
{
    return ftr_parse_seconds(value, &ftr_settings.hang);
}

static bool set_pause(const char *value)
{
    return ftr_parse_seconds(value, &ftr_settings.pause);
}

static bool choose(const char *value, const char *usual, const char *other, bool *is_other)
{
    *is_other = ftr_is_word(value, other);
    return *is_other || ftr_is_word(value, usual);
}

static bool set_secrets(const char *value)
{
    return choose(value, "hide hidden", "show", &ftr_settings.show_secrets);
}

static bool set_clock(const char *value)
{
    return choose(value, "auto", "monotonic", &ftr_settings.portable_clock);
}

static bool set_journal(const char *value)
{
    return choose(value, "auto", "local", &ftr_settings.local_journal);
}

static const struct setting {
    const char *name;
    bool (*set)(const char *value); /* NULL for those that fitrace passes to itself */
    const char *expected, *otherwise;
} settings[] = {
    {"DIR", set_dir, "a path of at most 3500 bytes", FTR_DEFAULT_DIR},
    {"RUN", set_run, "a name of at most 200 bytes with no slash or leading dot, and not `latest`",
     "the program's name"},
    {"YAML", set_yaml, "on or off", "on"},
    {"MAX_SIZE", set_max_size, "a size such as 512M or 2G",
     "1G, or less to stay within the budget"},
    {"MAX_YAML", set_max_yaml, "a size such as 512M or 2G",
     "256M, or less to stay within the budget"},
    {"CHECKPOINTS", set_checkpoints, "auto, or a size up to 1M such as 16K", "auto"},
    {"CALLS", set_calls, "globs such as MPI_*,fi_t*,-MPI_Wtime", "all"},
    {"RANKS", set_ranks, "ranks such as 0,4-7", "all"},
    {"HANG", set_hang, "a time such as 30s or 5m, or off", "off"},
    {"PAUSE", set_pause, "a time such as 30s or 5m, or off", "off"},
    {"CHECK", set_check, "on or off", "off"},
    {"SECRETS", set_secrets, "hide or show", "hide"},
    {"CLOCK", set_clock, "auto or monotonic", "auto"},
    {"JOURNAL", set_journal, "auto or local", "auto"},
    {.name = "JOB"},
    {.name = "LAUNCH"},
};

static void apply(const char *variable, const char *value)
{
    const char *name = variable + strlen(PREFIX);
    const struct setting *near = NULL;
    for (const struct setting *setting = settings; setting < settings + FTR_COUNT(settings);
         setting++) {
        if (strncmp(variable, PREFIX, strlen(PREFIX)) == 0 && strcmp(name, setting->name) == 0) {
            if (setting->set && ftr_trim(value).size && !setting->set(value))
                warn(ftr_format("%s=%.80s is not %s; using %s", variable, value, setting->expected,
                                setting->otherwise));
            return;
        }
        if (setting->set && ftr_typos_between(name, setting->name) <= 1)
            near = setting;
    }
    if (near)
        warn(ftr_format("%s is no setting and is ignored; did you mean " PREFIX "%s?", variable,
                        near->name));
    else
        warn(ftr_format("%.80s is no setting and is ignored; see `man libfitrace`", variable));
}

void ftr_settings_read(void)
{
    for (char **entry = environ; entry && *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        if (!equals || strncasecmp(*entry, PREFIX, strlen(PREFIX)) != 0)
            continue;
        char *variable = ftr_copy(*entry, (size_t)(equals - *entry));
        apply(variable, equals + 1);
        free(variable);
    }
}

void ftr_settings_print_warnings(void)
{
    for (size_t i = 0; i < warning_count; i++) {
        ftr_print_message("%s", warnings[i]);
        free(warnings[i]);
    }
    warning_count = 0;
}

bool ftr_settings_want_rank(int rank)
{
    return rank < 0 || !ftr_settings.ranks || ftr_ranks_has(&wanted_ranks, rank);
}

static _Atomic bool has_wanted_a_call;

bool ftr_settings_want_call(const char *function)
{
    bool wanted = !ftr_settings.calls || ftr_globs_match(ftr_settings.calls, function);
    if (wanted)
        has_wanted_a_call = true;
    return wanted;
}

void ftr_settings_warn_of_filter(void)
{
    if (ftr_settings.calls && !has_wanted_a_call)
        ftr_print_message("FITRACE_CALLS=%s matched none of this process's calls",
                          ftr_settings.calls);
}
