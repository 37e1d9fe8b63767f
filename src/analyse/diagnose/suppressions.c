#include "analyse/diagnose/suppressions.h"

#include "analyse/diagnose/kinds.h"
#include "analyse/findings/phrases.h"
#include "base/settings/options.h"
#include "base/settings/typos.h"
#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    LARGEST_FILE = 1 << 20,
    MOST_TYPOS = 3,
};

enum part {
    FUNCTION,
    SOURCE_FILE,
    LIBRARY,
    ANY_PART,
};

static const char *const part_names[] = {"function", "file", "library"};
static const char separators[] = " \t:=";

struct ftr_suppression {
    const struct ftr_kind *kind; /* NULL for all */
    enum part part;
    char *glob; /* NULL for every finding of the kind */
};

/* Ends the first word of `*rest`, and steps to the next. */
static char *take_word(char **rest)
{
    char *word = *rest, *end = word + strcspn(word, separators);
    *rest = end + strspn(end, separators);
    *end = '\0';
    return word;
}

static bool parse_kind(char *word, struct ftr_suppression *rule, struct ftr_text *problem)
{
    for (char *letter = word; *letter; letter++)
        *letter = (char)(*letter == '_' ? '-' : tolower((unsigned char)*letter));
    rule->kind = ftr_kind_named(word);
    if (rule->kind || strcmp(word, "*") == 0)
        return true;
    const struct ftr_kind *nearest = ftr_kinds;
    for (const struct ftr_kind *kind = ftr_kinds; kind < ftr_kinds + ftr_kind_count; kind++)
        if (ftr_typos_between(word, kind->name) < ftr_typos_between(word, nearest->name))
            nearest = kind;
    ftr_text_printf(problem, "there is no kind of finding '%.60s'; ", ftr_phrase_text(word));
    size_t typos = ftr_typos_between(word, nearest->name);
    if (typos <= MOST_TYPOS && 2 * typos <= strlen(word))
        ftr_text_printf(problem, "did you mean %s?", nearest->name);
    else
        ftr_text_put(problem, "a line reads like 'leak function make_types', and `fitrace diagnose "
                              "--format suppressions` writes such lines");
    return false;
}

/* Only `*` and `?` are special, since C++ has brackets in its names. */
static char *glob_of(struct ftr_span pattern)
{
    struct ftr_text glob = {0};
    if (strncmp(pattern.at, "./", 2) == 0)
        pattern = (struct ftr_span){pattern.at + 2, pattern.size - 2};
    for (size_t index = 0; index < pattern.size; index++) {
        ftr_text_put(&glob, strchr("[\\", pattern.at[index]) ? "\\" : "");
        ftr_text_add(&glob, pattern.at + index, 1);
    }
    ftr_text_string(&glob);
    return glob.data;
}

/* The word for the part may be left out, as in the files of the sanitizers. */
static bool parse_place(const char *text, struct ftr_suppression *rule, struct ftr_text *problem)
{
    size_t size = strcspn(text, separators);
    char *word = ftr_copy(text, size);
    const char *rest = text + size + strspn(text + size, separators);
    bool is_scope = strncmp(text + size, "::", 2) == 0;
    for (enum part part = FUNCTION; part < ANY_PART && !is_scope; part++)
        if (strcasecmp(word, part_names[part]) == 0)
            rule->part = part;
    struct ftr_span pattern = ftr_trim(rule->part == ANY_PART ? text : rest);
    bool is_misspelt = rule->part == ANY_PART && *rest && !is_scope &&
                       !isdigit((unsigned char)*rest) && word[strcspn(word, "\"'(<./*")] == '\0';
    if (is_misspelt)
        ftr_text_printf(problem, "'%.60s' should be function, file or library",
                        ftr_phrase_text(word));
    else if (!pattern.size)
        ftr_text_put(problem, "the name of a function, file or library is missing at the end");
    else
        rule->glob = glob_of(pattern);
    free(word);
    return rule->glob != NULL;
}

static bool parse_line(struct ftr_suppressions *suppressions, char *line, struct ftr_text *problem)
{
    /* A lambda's name has a # with no space before it. */
    for (char *mark = line; (mark = strchr(mark, '#')); mark++)
        if (mark == line || isspace((unsigned char)mark[-1])) {
            *mark = '\0';
            break;
        }
    line += strspn(line, " \t");
    if (!*line)
        return true;
    struct ftr_suppression rule = {.part = ANY_PART};
    if (!parse_kind(take_word(&line), &rule, problem) ||
        (*line && !parse_place(line, &rule, problem)))
        return false;
    FTR_RESERVE(suppressions->list, suppressions->capacity, suppressions->count + 1);
    suppressions->list[suppressions->count++] = rule;
    return true;
}

static bool parse(struct ftr_suppressions *suppressions, char *text, const char *path,
                  struct ftr_text *problem)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct ftr_text why = {0};
    for (size_t number = 1; *text && !why.size; number++) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
            line += strlen(byte_order_mark);
        if (!parse_line(suppressions, line, &why))
            ftr_text_printf(problem, "%s:%zu: %s", ftr_phrase_text(path), number,
                            ftr_text_string(&why));
    }
    bool is_good = !why.size;
    ftr_text_free(&why);
    return is_good;
}

bool ftr_suppressions_read(struct ftr_suppressions *suppressions, const char *path,
                           struct ftr_text *problem)
{
    char *text = ftr_alloc(LARGEST_FILE + 2, 1);
    FILE *file = fopen(path, "re");
    size_t size = file ? fread(text, 1, LARGEST_FILE + 1, file) : 0;
    const char *why = !file || ferror(file) ? strerror(errno)
                      : size > LARGEST_FILE ? "it is over 1 MiB"
                      : strlen(text) < size ? "it is binary or UTF-16; save it as UTF-8"
                                            : NULL;
    if (why)
        ftr_text_printf(problem, "cannot read suppressions from %s: %s", ftr_phrase_text(path),
                        why);
    bool is_good = !why && parse(suppressions, text, path, problem);
    if (file)
        (void)fclose(file);
    free(text);
    return is_good;
}

void ftr_suppressions_free(struct ftr_suppressions *suppressions)
{
    for (size_t index = 0; index < suppressions->count; index++)
        free(suppressions->list[index].glob);
    free(suppressions->list);
    *suppressions = (struct ftr_suppressions){0};
}

static bool fits(const char *glob, const char *text)
{
    return fnmatch(glob, text, FNM_CASEFOLD) == 0;
}

static bool matches(const struct ftr_suppression *rule, const struct ftr_finding *finding)
{
    if (rule->kind && strcmp(rule->kind->name, finding->kind) != 0)
        return false;
    for (size_t index = 0; rule->glob && index < finding->site_count; index++)
        if (fits(rule->glob, finding->sites[index]))
            return true;
    return !rule->glob;
}

size_t ftr_suppress(const struct ftr_suppressions *suppressions, struct ftr_findings *findings)
{
    size_t before = findings->count;
    findings->count = 0;
    for (size_t index = 0; index < before; index++) {
        size_t rule = 0;
        while (rule < suppressions->count &&
               !matches(&suppressions->list[rule], findings->list[index]))
            rule++;
        if (rule < suppressions->count)
            ftr_finding_free(findings->list[index]);
        else
            findings->list[findings->count++] = findings->list[index];
    }
    return before - findings->count;
}
