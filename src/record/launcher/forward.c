#include "record/launcher/forward.h"

#include "base/settings/options.h"
#include "record/launcher/command_line.h"
#include "record/launcher/mca.h"
#include "record/runtime/message.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#define PRELOAD "LD_PRELOAD"

void ftr_words_add(struct ftr_words *words, char *word)
{
    FTR_RESERVE(words->items, words->capacity, words->count + 2);
    words->items[words->count++] = word;
}

/* True for NAME and for NAME=VALUE. */
static bool is_about(const char *entry, const char *name)
{
    size_t size = strlen(name);
    return strncmp(entry, name, size) == 0 && (!entry[size] || entry[size] == '=');
}

/* A value that the user gives for LD_PRELOAD replaces the one in the environment. */
static void add_library(char **value, const struct ftr_launch *launch)
{
    if (!strstr(*value, FTR_LIBRARY))
        *value = ftr_format("%s:%s", *value, launch->library);
    if (launch->heap_library && !strstr(*value, FTR_HEAP_LIBRARY))
        *value = ftr_format("%s:%s", *value, launch->heap_library);
}

/* Adds the names that a list of NAME or NAME=VALUE lacks. */
static char *extend_list(const char *list, char delimiter, const struct ftr_launch *launch)
{
    struct ftr_words entries = {0};
    char *rest = ftr_strdup(list);
    for (char *entry; (entry = strsep(&rest, (char[]){delimiter, '\0'}));) {
        if (is_about(entry, PRELOAD) && strchr(entry, '='))
            add_library(&entry, launch);
        if (*entry)
            ftr_words_add(&entries, entry);
    }
    for (size_t i = 0; i < launch->names.count; i++) {
        bool listed = false;
        for (size_t j = 0; j < entries.count; j++)
            listed |= is_about(entries.items[j], launch->names.items[i]);
        if (!listed)
            ftr_words_add(&entries, launch->names.items[i]);
    }
    struct ftr_text text = {0};
    for (size_t i = 0; i < entries.count; i++)
        ftr_text_printf(&text, "%.*s%s", i > 0, &delimiter, entries.items[i]);
    free(entries.items);
    ftr_text_string(&text);
    return text.data;
}

/* `-x` holds for one program of the command line. */
static void add_exports(struct ftr_words *line, char **program, const struct ftr_launch *launch)
{
    char **end = ftr_program_end(program);
    for (size_t i = 0; i < launch->names.count; i++) {
        bool given = false;
        FTR_EACH_OPTION (at, program) {
            if (at + 1 >= end || !ftr_is_option(at[0], "x") ||
                !is_about(at[1], launch->names.items[i]))
                continue;
            given = true;
            if (is_about(at[1], PRELOAD) && strchr(at[1], '='))
                add_library(&at[1], launch);
        }
        if (!given) {
            ftr_words_add(line, "-x");
            ftr_words_add(line, launch->names.items[i]);
        }
    }
}

/* Open MPI splits a line at spaces. Its releases differ in what counts as a comment, so comment
 * lines are copied unchanged. */
static void copy_application(char *line, const struct ftr_launch *launch, struct ftr_text *out)
{
    struct ftr_words words = {0}, exports = {0};
    const char *first = line + strspn(line, " \t\r\n");
    if (!*first || *first == '#' || strncmp(first, "//", 2) == 0) {
        ftr_text_put(out, line);
        return;
    }
    line[strcspn(line, "\n")] = '\0';
    for (char *word; (word = strsep(&line, " "));)
        if (*word)
            ftr_words_add(&words, word);
    add_exports(&exports, words.items, launch);
    for (size_t i = 0; i < exports.count; i++)
        ftr_text_printf(out, "%s ", exports.items[i]);
    for (size_t i = 0; i < words.count; i++)
        ftr_text_printf(out, "%s%c", words.items[i], i + 1 < words.count ? ' ' : '\n');
    free(words.items);
    free(exports.items);
}

/* The command line's `-x` does not reach an application file's programs, so the launcher gets a
 * copy in memory whose lines have their own. */
static void replace_application_file(char **path, const struct ftr_launch *launch)
{
    int copy = memfd_create("fitrace", MFD_CLOEXEC);
    FILE *file = copy >= 0 ? fopen(*path, "re") : NULL;
    if (!file)
        return;
    struct ftr_text text = {0};
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;)
        copy_application(line, launch, &text);
    if (ftr_write_quietly(copy, ftr_text_string(&text), text.size))
        *path = ftr_format("/proc/self/fd/%d", copy);
    free(line);
    fclose(file);
    ftr_text_free(&text);
}

static struct ftr_words extend_env_list(struct ftr_env_list list, const struct ftr_launch *launch)
{
    struct ftr_words line = {0};
    char *extended = extend_list(list.text, list.delimiter, launch);
    if (list.argument) {
        *list.argument = extended;
    } else if (!list.overrides_environment) {
        setenv("OMPI_MCA_" FTR_ENV_LIST, extended, 1);
    } else {
        ftr_words_add(&line, launch->arguments[0]);
        ftr_words_add(&line, "--mca");
        ftr_words_add(&line, FTR_ENV_LIST);
        ftr_words_add(&line, extended);
        for (char **at = launch->arguments + 1; *at; at++)
            ftr_words_add(&line, *at);
    }
    return line;
}

/* Open MPI refuses `-x` together with its list of variables, so the list is extended if there is
 * one. */
struct ftr_words ftr_forward_openmpi(const struct ftr_launch *launch)
{
    struct ftr_env_list list = ftr_env_list_find(launch->arguments);
    if (list.text)
        return extend_env_list(list, launch);
    struct ftr_words line = {0};
    FTR_EACH_OPTION (at, launch->arguments + 1) {
        if (ftr_is_option(at[0], "app") && at[1]) {
            replace_application_file(at + 1, launch);
            return line;
        }
    }
    size_t count = 0;
    for (char **at = launch->arguments; *at; at++, count++) {
        ftr_words_add(&line, *at);
        if ((!count || ftr_ends_program(at)) && !ftr_ends_program(at + 1))
            add_exports(&line, at + 1, launch);
    }
    return line.count > count ? line : (struct ftr_words){0};
}

/* Hydra passes the whole environment unless it is told not to. */
struct ftr_words ftr_forward_hydra(const struct ftr_launch *launch)
{
    bool passes_none = getenv("HYDRA_ENV") && ftr_is_word(getenv("HYDRA_ENV"), "none");
    FTR_EACH_OPTION (at, launch->arguments + 1) {
        if (!at[1])
            break;
        passes_none |= ftr_is_option(at[0], "envnone genvnone");
        if (ftr_is_option(at[0], "envlist genvlist"))
            at[1] = extend_list(at[1], ',', launch);
        if (ftr_is_option(at[0], "env genv") && is_about(at[1], PRELOAD) && at[2])
            add_library(strchr(at[1], '=') ? &at[1] : &at[2], launch);
    }
    struct ftr_words line = {0};
    if (!passes_none)
        return line;
    ftr_words_add(&line, launch->arguments[0]);
    for (size_t i = 0; i < launch->names.count; i++) {
        bool given = false;
        FTR_EACH_OPTION (at, launch->arguments + 1)
            given |=
                ftr_is_option(at[0], "genv") && at[1] && is_about(at[1], launch->names.items[i]);
        if (given)
            continue;
        ftr_words_add(&line, "-genv");
        ftr_words_add(&line, launch->names.items[i]);
        ftr_words_add(&line, getenv(launch->names.items[i]));
    }
    if (line.count == 1)
        return (struct ftr_words){0};
    for (char **at = launch->arguments + 1; *at; at++)
        ftr_words_add(&line, *at);
    return line;
}

static char *extend_export(const char *list, const struct ftr_launch *launch)
{
    if (ftr_is_word(list, "all"))
        return ftr_strdup(list);
    return extend_list(ftr_is_word(list, "none") ? "" : list, ',', launch);
}

/* A batch job submitted with --export passes that on to its steps in SLURM_EXPORT_ENV. */
void ftr_forward_srun(const struct ftr_launch *launch)
{
    static const char *const variables[] = {"SLURM_EXPORT_ENV", "SRUN_EXPORT_ENV"};
    for (size_t i = 0; i < FTR_COUNT(variables); i++)
        if (getenv(variables[i]))
            setenv(variables[i], extend_export(getenv(variables[i]), launch), 1);
    FTR_EACH_OPTION (at, launch->arguments + 1) {
        if (strncmp(*at, "--export=", 9) == 0)
            *at = ftr_format("--export=%s", extend_export(*at + 9, launch));
        else if (strcmp(*at, "--export") == 0 && at[1])
            at[1] = extend_export(at[1], launch);
    }
}
