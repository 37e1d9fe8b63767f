#include "record/identity/forward.h"

#include "base/options.h"
#include "record/identity/command_line.h"
#include "record/identity/proc.h"
#include <stdlib.h>

#define PRELOAD "LD_PRELOAD"
#define ENV_LIST "mca_base_env_list"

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

/* The value that a file of MCA parameters gives to a name, or NULL. */
static char *parameter_in_file(const char *path, const char *name)
{
    struct ftr_text text = {0};
    char *value = NULL;
    ftr_slurp(path, &text);
    for (char *rest = text.data, *line; (line = strsep(&rest, "\n"));) {
        char *at = strstr(line, name), *comment = strchr(line, '#');
        if (!at || (comment && comment < at) || !strchr(" \t=", at[strlen(name)]))
            continue;
        at += strlen(name);
        struct ftr_span span = ftr_trim(at + strspn(at, " \t="));
        free(value);
        value = ftr_copy(span.at, span.size);
    }
    ftr_text_free(&text);
    return value;
}

static char **parameter_argument(char **arguments, const char *name)
{
    /* Open MPI takes these from among the program's arguments too. */
    for (char **at = arguments + 1; at[0] && at[1] && at[2]; at++)
        if (ftr_is_option(at[0], "mca gmca omca") && strcmp(at[1], name) == 0)
            return at + 2;
    return NULL;
}

/* An MCA parameter from wherever Open MPI looks, in its order; or NULL. */
static const char *parameter(char **arguments, const char *program, const char *name)
{
    char **argument = parameter_argument(arguments, name);
    const char *value = argument ? *argument : getenv(ftr_format("OMPI_MCA_%s", name));
    struct ftr_text files = {0};
    FTR_EACH_OPTION (at, arguments + 1)
        if (ftr_is_option(at[0], "tune am") && at[1])
            ftr_text_printf(&files, "%s,", at[1]);
    const char *chosen = getenv("OMPI_MCA_mca_base_param_files"), *home = getenv("HOME");
    int folder = (int)(strrchr(program, '/') - program);
    if (chosen)
        ftr_text_put(&files, chosen);
    else
        ftr_text_printf(
            &files, "%s/.openmpi/mca-params.conf,%.*s/../etc/openmpi-mca-params.conf%s",
            home ? home : "", folder, program,
            strncmp(program, "/usr/bin/", 9) == 0 ? ",/etc/openmpi/openmpi-mca-params.conf" : "");
    ftr_text_string(&files);
    for (char *rest = files.data, *path; !value && (path = strsep(&rest, ",:"));)
        value = parameter_in_file(path, name);
    ftr_text_free(&files);
    return value;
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

static const char *application_file(char **arguments)
{
    FTR_EACH_OPTION (at, arguments + 1)
        if (ftr_is_option(at[0], "app"))
            return at[1];
    return NULL;
}

static bool exports_any(char **arguments, const char *path)
{
    struct ftr_text text = {0};
    bool exports = !ftr_slurp(path, &text) || strstr(text.data, "-x");
    ftr_text_free(&text);
    FTR_EACH_OPTION (at, arguments + 1)
        exports |= ftr_is_option(*at, "x tune");
    return exports;
}

/* Open MPI refuses `-x` together with its list of variables, so the list is extended if there is
 * one. Only the list reaches the programs of an application file. */
struct ftr_words ftr_forward_openmpi(const struct ftr_launch *launch, const char *program)
{
    struct ftr_words line = {0};
    const char *list = parameter(launch->arguments, program, ENV_LIST);
    const char *file = application_file(launch->arguments);
    if (!list && file && !exports_any(launch->arguments, file))
        list = "";
    if (list) {
        const char *delimiter = parameter(launch->arguments, program, ENV_LIST "_delimiter");
        char *extended = extend_list(list, *(delimiter && *delimiter ? delimiter : ";"), launch);
        char **argument = parameter_argument(launch->arguments, ENV_LIST);
        if (argument)
            *argument = extended;
        else
            setenv("OMPI_MCA_" ENV_LIST, extended, 1);
        return line;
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
