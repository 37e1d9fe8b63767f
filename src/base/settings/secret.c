#include "base/settings/secret.h"

#include <string.h>

static const char HIDDEN[] = "(hidden)";

/* These count anywhere in a name. */
static const char *const secret_parts[] = {
    "KEY",  "UUID",   "TOKEN",      "SECRET", "PASSW",     "PASSPHRASE", "PASSCODE",
    "AUTH", "COOKIE", "CREDENTIAL", "BEARER", "SIGNATURE", "_VNI",       "precondition_transports",
    NULL,
};

/* These count only at the end of a word: `db-pass` is a secret, and `passes` is not. */
static const char *const secret_endings[] = {"PASS", "PWD", "SIG", NULL};

/* Not isalpha(), which follows the traced program's locale. */
static bool is_letter(char character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

static bool is_in_name(char character)
{
    return is_letter(character) || is_one_of(character, "0123456789_-.");
}

static bool holds_any(const char *name, size_t size, const char *const *words, bool must_end)
{
    for (; *words; words++)
        for (size_t at = 0, end = strlen(*words); end <= size; at++, end++)
            if (strncasecmp(name + at, *words, end - at) == 0 &&
                (!must_end || end == size || !is_letter(name[end])))
                return true;
    return false;
}

bool ftr_is_secret_name(const char *name, size_t size)
{
    if (size >= 8 && memcmp(name, "FITRACE_", 8) == 0)
        return false;
    return holds_any(name, size, secret_parts, false) ||
           holds_any(name, size, secret_endings, true);
}

/* True for `--token` and `password`, whose value comes next. False for a file such as `keys.txt`,
 * and for `--token=x`, which has its value. */
static bool announces_secret(const char *word, size_t size)
{
    for (size_t at = 0; at < size; at++)
        if (word[at] == '=' || (word[at] == '/' && *word != '-'))
            return false;
    const char *dot = *word == '-' ? NULL : memrchr(word, '.', size);
    const char *name = dot ? dot + 1 : word;
    return ftr_is_secret_name(name, size - (size_t)(name - word));
}

struct range {
    size_t start, end;
};

/* The password of `user:password@host`, or a user with none, which is often a token. */
static struct range secret_of_url(const char *text, size_t size, size_t start)
{
    size_t colon = 0, at_sign = 0;
    for (size_t at = start; at < size && !is_one_of(text[at], " \t\n"); at++) {
        if (text[at] == '/' && (!colon || at_sign))
            break;
        if (text[at] == ':' && !colon && !at_sign)
            colon = at;
        if (text[at] == '@')
            at_sign = at;
    }
    return at_sign ? (struct range){colon ? colon + 1 : start, at_sign} : (struct range){0};
}

/* The secret that follows the name at [name, end), if any. A value may hold any character, so all
 * the rest is hidden; in a message, the rest of the line. */
static struct range secret_after(const char *text, size_t size, size_t name, size_t end,
                                 bool is_message)
{
    if (size - end > 3 && memcmp(text + end, "://", 3) == 0)
        return secret_of_url(text, size, end + 3);
    size_t sign = end + (size - end > 1 && is_one_of(text[end], "\"'"));
    bool is_bare = !is_message && (!name || text[name - 1] != '/'); /* no part of a path */
    bool is_secret = false;
    if (text[sign] == '=' || (is_bare && text[sign] == ':'))
        is_secret = ftr_is_secret_name(text + name, end - name);
    else if (is_bare && is_one_of(text[sign], " \t"))
        is_secret = announces_secret(text + name, end - name);
    if (!is_secret)
        return (struct range){0};
    const char *line_end = is_message ? memchr(text + sign, '\n', size - sign) : NULL;
    return (struct range){sign + 1, line_end ? (size_t)(line_end - text) : size};
}

static size_t append(char *out, size_t used, const char *bytes, size_t size)
{
    if (out)
        memcpy(out + used, bytes, size);
    return used + size;
}

size_t ftr_hide_secrets(char *out, const char *name, const char *text, size_t size)
{
    if (name && announces_secret(name, strlen(name)))
        return append(out, 0, HIDDEN, sizeof HIDDEN - 1);
    size_t used = 0, copied = 0;
    for (size_t at = 0, word = 0; at < size; at++) {
        if (is_in_name(text[at]))
            continue;
        struct range secret =
            word < at ? secret_after(text, size, word, at, !name) : (struct range){0};
        if (secret.end > secret.start) {
            used = append(out, used, text + copied, secret.start - copied);
            used = append(out, used, HIDDEN, sizeof HIDDEN - 1);
            copied = at = secret.end;
        }
        word = at + 1;
    }
    return append(out, used, text + copied, size - copied);
}

void ftr_text_add_without_secrets(struct ftr_text *out, const char *name, const char *string)
{
    size_t size = strlen(string);
    char *end = ftr_text_room(out, ftr_hide_secrets(NULL, name, string, size));
    out->size += ftr_hide_secrets(end, name, string, size);
}
