#include "base/settings/options.h"

#include "base/settings/call_names.h"
#include <fnmatch.h>
#include <stdlib.h>
#include <strings.h>

#define SPACES " \t\r\n"

static bool is_space(char c)
{
    return c && strchr(SPACES, c);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void skip(struct ftr_span *text, size_t size)
{
    text->at += size;
    text->size -= size;
}

static void skip_spaces(struct ftr_span *text)
{
    while (text->size && is_space(*text->at))
        skip(text, 1);
}

static struct ftr_span without_spaces(struct ftr_span text)
{
    skip_spaces(&text);
    while (text.size && is_space(text.at[text.size - 1]))
        text.size--;
    return text;
}

struct ftr_span ftr_trim(const char *text)
{
    struct ftr_span span = without_spaces((struct ftr_span){text, strlen(text)});
    if (span.size >= 2 && strchr("\"'", *span.at) && span.at[span.size - 1] == *span.at)
        return without_spaces((struct ftr_span){span.at + 1, span.size - 2});
    return span;
}

/* `words` are parted by single spaces. */
static bool is_one_of(struct ftr_span text, const char *words)
{
    while (*words) {
        size_t size = strcspn(words, " ");
        if (size == text.size && strncasecmp(words, text.at, size) == 0)
            return true;
        words += size + (words[size] == ' ');
    }
    return false;
}

bool ftr_is_word(const char *text, const char *words)
{
    return is_one_of(ftr_trim(text), words);
}

bool ftr_parse_switch(const char *text, bool *on)
{
    bool yes = ftr_is_word(text, "on yes y true 1 enable enabled");
    if (!yes && !ftr_is_word(text, "off no n false 0 disable disabled none never"))
        return false;
    *on = yes;
    return true;
}

bool ftr_parse_count(const char *text, uint64_t *count)
{
    struct ftr_span digits = ftr_trim(text);
    uint64_t value = 0;
    for (size_t i = 0; i < digits.size; i++)
        if (!is_digit(digits.at[i]) || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, digits.at[i] - '0', &value))
            return false;
    if (digits.size)
        *count = value;
    return digits.size;
}

/* Not strtod(), which follows the traced program's locale and takes "nan" and hex. */
static bool take_number(struct ftr_span *text, double *number)
{
    double value = 0, scale = 1;
    bool digits = false, point = false;
    for (; text->size && (is_digit(*text->at) || (*text->at == '.' && !point)); skip(text, 1)) {
        if (*text->at == '.') {
            point = true;
            continue;
        }
        digits = true;
        value = value * 10 + (*text->at - '0');
        scale *= point ? 10 : 1;
    }
    *number = value / scale;
    skip_spaces(text);
    return digits;
}

struct unit {
    const char *names;
    double factor;
};

/* The factor of the unit at the start of the text: 1 if there is none, 0 if it is unknown. */
static double take_unit(struct ftr_span *text, const struct unit *units, size_t count)
{
    struct ftr_span name = {text->at, 0};
    while (name.size < text->size && !is_digit(name.at[name.size]) && !is_space(name.at[name.size]))
        name.size++;
    skip(text, name.size);
    skip_spaces(text);
    for (size_t i = 0; i < count; i++)
        if (is_one_of(name, units[i].names))
            return units[i].factor;
    return name.size ? 0 : 1;
}

bool ftr_parse_size(const char *text, uint64_t *bytes)
{
    static const struct unit units[] = {
        {"b byte bytes", 1},     {"k kb ki kib", 0x1p10}, {"m mb mi mib", 0x1p20},
        {"g gb gi gib", 0x1p30}, {"t tb ti tib", 0x1p40},
    };
    struct ftr_span rest = ftr_trim(text);
    double number;
    if (!take_number(&rest, &number))
        return false;
    double factor = take_unit(&rest, units, FTR_COUNT(units));
    if (rest.size || factor == 0 || !(number * factor < 0x1p62))
        return false;
    *bytes = (uint64_t)(number * factor);
    return true;
}

/* Minutes and seconds, or hours, minutes and seconds, as batch systems write them. */
static bool sum_clock_fields(struct ftr_span rest, double *total)
{
    for (int field = 0; field < 3; field++) {
        double number;
        if (!take_number(&rest, &number))
            return false;
        *total = *total * 60 + number;
        if (!rest.size || *rest.at != ':')
            return !rest.size;
        skip(&rest, 1);
    }
    return false;
}

static bool sum_durations(struct ftr_span rest, double *total)
{
    static const struct unit units[] = {
        {"ms msec millisecond milliseconds", 1e-3},
        {"s sec secs second seconds", 1},
        {"m min mins minute minutes", 60},
        {"h hr hrs hour hours", 3600},
        {"d day days", 86400},
        {"w week weeks", 604800},
    };
    double larger = 1e9;
    do {
        double number;
        if (!take_number(&rest, &number))
            return false;
        if (!rest.size && larger < 1e9) /* "1h30" is ambiguous */
            return false;
        double factor = take_unit(&rest, units, FTR_COUNT(units));
        if (factor == 0 || factor >= larger)
            return false;
        larger = factor;
        *total += number * factor;
    } while (rest.size);
    return true;
}

bool ftr_parse_seconds(const char *text, double *seconds)
{
    struct ftr_span rest = ftr_trim(text);
    double total = 0;
    bool on = true;
    ftr_parse_switch(text, &on);
    if (on && !(memchr(rest.at, ':', rest.size) ? sum_clock_fields : sum_durations)(rest, &total))
        return false;
    if (!(total <= 1e9)) /* so that it fits 64 bits as nanoseconds */
        return false;
    *seconds = total;
    return true;
}

struct glob {
    char pattern[128]; /* empty if it was too long */
    bool excludes;
};

static bool take_glob(struct ftr_span *rest, struct glob *glob)
{
    while (rest->size && strchr("," SPACES, *rest->at))
        skip(rest, 1);
    if (!rest->size)
        return false;
    glob->excludes = *rest->at == '-';
    skip(rest, glob->excludes);
    skip_spaces(rest);
    size_t size = 0;
    while (size < rest->size && !strchr("," SPACES, rest->at[size]))
        size++;
    size_t kept = size < sizeof glob->pattern ? size : 0;
    memcpy(glob->pattern, rest->at, kept);
    glob->pattern[kept] = '\0';
    skip(rest, size);
    if (strcasecmp(glob->pattern, "all") == 0)
        memcpy(glob->pattern, "*", 2);
    return true;
}

static bool may_name_a_call(const char *pattern)
{
    size_t plain = strcspn(pattern, "*?["), compared = pattern[plain] && plain < 3 ? plain : 3;
    for (size_t i = 0; i < ftr_call_name_count; i++)
        if (strncasecmp(pattern, ftr_call_names[i], compared) == 0)
            return true;
    return false;
}

bool ftr_globs_are_valid(const char *globs)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                  "0123456789_*?[]!^-";
    struct ftr_span rest = ftr_trim(globs);
    struct glob glob;
    bool any = false;
    for (; take_glob(&rest, &glob); any = true)
        if (!may_name_a_call(glob.pattern) || glob.pattern[strspn(glob.pattern, allowed)])
            return false;
    return any;
}

bool ftr_globs_match(const char *globs, const char *name)
{
    struct ftr_span rest = ftr_trim(globs);
    struct glob glob;
    bool any_includes = false, included = false;
    while (take_glob(&rest, &glob)) {
        bool matches = fnmatch(glob.pattern, name, FNM_CASEFOLD) == 0;
        if (matches && glob.excludes)
            return false;
        any_includes |= !glob.excludes;
        included |= matches;
    }
    return included || !any_includes;
}

char *ftr_runs_folder(const char *value, const char *base)
{
    struct ftr_span path = ftr_trim(value ? value : "");
    if (!path.size)
        path = ftr_trim(FTR_DEFAULT_DIR);
    while (path.size > 1 && path.at[path.size - 1] == '/')
        path.size--;
    const char *home = getenv("HOME");
    if (home && *path.at == '~' && (path.size == 1 || path.at[1] == '/'))
        return ftr_format("%s%.*s", home, (int)path.size - 1, path.at + 1);
    if (*path.at == '/' || !base)
        return ftr_copy(path.at, path.size);
    return ftr_format("%s/%.*s", base, (int)path.size, path.at);
}
