#include "analyse/diagnose/suppressions.h"

#include "analyse/diagnose/kinds.h"
#include "analyse/findings/phrases.h"
#include "base/escape.h"
#include "base/find.h"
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

/* Only `*` and `?` are special, since C++ has brackets in its names. A folder stands for
 * all that it holds. */
static char *glob_of(struct ftr_span pattern)
{
    struct ftr_text glob = {0};
    if (strncmp(pattern.at, "./", 2) == 0)
        pattern = (struct ftr_span){pattern.at + 2, pattern.size - 2};
    for (size_t index = 0; index < pattern.size; index++) {
        ftr_text_put(&glob, strchr("[\\", pattern.at[index]) ? "\\" : "");
        ftr_text_add(&glob, pattern.at + index, 1);
    }
    ftr_text_put(&glob, ftr_ends_with(ftr_text_string(&glob), "/") ? "*" : "");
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

/* The whole text, or what follows any `separator` in it. */
static bool fits_ending(const char *glob, const char *text, const char *separator)
{
    for (const char *next; !fits(glob, text); text = next + strlen(separator))
        if (!(next = strstr(text, separator)))
            return false;
    return true;
}

static bool fits_function(const char *glob, const char *function)
{
    struct ftr_text name = {0};
    ftr_function_shorten(&name, function);
    bool found = fits(glob, function) || fits_ending(glob, ftr_text_string(&name), "::");
    ftr_text_free(&name);
    return found;
}

/* Without a slash, a glob is for the base name alone: `test*` must not fit /home/tester/a.c. */
static bool fits_path(const char *glob, const char *path)
{
    return strchr(glob, '/') ? fits_ending(glob, path, "/") : fits(glob, basename(path));
}

static bool fits_line(const char *glob, const struct ftr_line *line)
{
    char *position = ftr_format("%s:%u", line->file, line->line);
    bool found = fits_path(glob, line->file) || fits_path(glob, position);
    free(position);
    return found;
}

/* "libpetsc" fits libpetsc.so.3. */
static bool fits_library(const char *glob, const char *path)
{
    char *unversioned = ftr_format("%s.so*", glob);
    bool found = fits_path(glob, path) || fits_path(unversioned, path);
    free(unversioned);
    return found;
}

static bool is_for(const struct ftr_suppression *rule, enum part part)
{
    return rule->part == part || rule->part == ANY_PART;
}

static bool fits_frame(const struct ftr_suppression *rule, struct ftr_source_frame frame)
{
    const struct ftr_module *module = frame.location->module;
    return (is_for(rule, FUNCTION) && frame.function &&
            fits_function(rule->glob, frame.function)) ||
           (is_for(rule, SOURCE_FILE) && frame.line && fits_line(rule->glob, frame.line)) ||
           (is_for(rule, LIBRARY) && module && fits_library(rule->glob, module->path));
}

static bool matches(const struct ftr_suppression *rule, const struct ftr_finding *finding)
{
    if (rule->kind && strcmp(rule->kind->name, finding->kind) != 0)
        return false;
    for (size_t index = 0; rule->glob && index < finding->stacks.count; index++) {
        const struct ftr_frames *frames = &finding->stacks.list[index]->place.frames;
        for (size_t frame = 0; frame < frames->count; frame++)
            if (fits_frame(rule, frames->all[frame]))
                return true;
    }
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

/* A wildcard stands for each character that a line could not hold. */
static void add_pattern(struct ftr_text *out, const char *text)
{
    char shown[FTR_ESCAPE_ROOM];
    for (size_t left = strlen(text), size; left; text += size, left -= size) {
        size = ftr_escape_character(shown, text, left, false);
        bool is_plain = strlen(shown) == size && !strchr("#\"'", *text);
        ftr_text_put(out, is_plain ? shown : "*");
    }
}

/* A name outlasts edits, which a line does not. But every path passes through main(). */
void ftr_suppression_for(const struct ftr_finding *finding, struct ftr_text *out)
{
    ftr_text_put(out, finding->kind);
    if (!finding->stacks.count)
        return;
    const struct ftr_place *place = &finding->stacks.list[0]->place;
    size_t index = place->callers < place->own.count ? place->callers : 0;
    struct ftr_source_frame frame = place->own.count ? place->own.all[index] : place->frames.all[0];
    bool is_main = (index + 1 == place->own.count && !place->own.cut) ||
                   (frame.function && strcmp(frame.function, "main") == 0);
    struct ftr_text name = {0};
    enum part part = LIBRARY;
    if (frame.function && !(is_main && frame.line)) {
        part = FUNCTION;
        ftr_function_shorten(&name, frame.function);
    } else if (frame.line) {
        part = SOURCE_FILE;
        ftr_source_frame_position(&name, frame);
    } else if (frame.location->module) {
        ftr_text_put(&name, basename(frame.location->module->path));
    }
    if (name.size) {
        ftr_text_printf(out, " %s ", part_names[part]);
        add_pattern(out, ftr_text_string(&name));
    }
    ftr_text_free(&name);
}
