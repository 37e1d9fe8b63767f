#include "pack/anonymous/anonymiser.h"

#include "base/find.h"
#include "base/hash.h"
#include "base/intmap.h"
#include "base/settings/options.h"
#include "pack/anonymous/stand_ins.h"
#include <arpa/inet.h>
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>

/* What ends a path that stands in other text. */
#define DELIMITERS " \t\r\n\"'`:;,=()[]<>{}|$#"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

struct ftr_anonymiser {
    struct ftr_stand_ins *stand_ins;
    struct ftr_intmap code_names; /* the hashes of the base names that are kept */
    struct ftr_text out;
};

struct ftr_anonymiser *ftr_anonymiser_new(void)
{
    struct ftr_anonymiser *self = ftr_alloc(1, sizeof *self);
    self->stand_ins = ftr_stand_ins_new();
    return self;
}

void ftr_anonymiser_free(struct ftr_anonymiser *self)
{
    if (!self)
        return;
    ftr_stand_ins_free(self->stand_ins);
    ftr_intmap_clear(&self->code_names, NULL);
    ftr_text_free(&self->out);
    free(self);
}

static void add_sought(struct ftr_anonymiser *self, enum ftr_word_kind kind, const char *word,
                       size_t size)
{
    if (size)
        ftr_text_put(&self->out, ftr_stand_in_everywhere(self->stand_ins, kind, word, size));
}

/* Each of the functions named "take" adds what stands in for the text at `at` and returns its size,
 * or returns 0 if that text is not of its kind. */
static size_t take_word(struct ftr_anonymiser *self, enum ftr_word_kind least, const char *text,
                        const char *at)
{
    const char *stand_in;
    size_t size = ftr_stand_in_match(self->stand_ins, least, text, at, &stand_in);
    if (size)
        ftr_text_put(&self->out, stand_in);
    return size;
}

static void add_identifier(struct ftr_anonymiser *self, const char *text)
{
    for (const char *at = text; *at;) {
        size_t size = take_word(self, FTR_WORD_USER, text, at);
        ftr_text_add(&self->out, at, !size);
        at += size ? size : 1;
    }
}

/* Loopback and wildcard addresses are kept, since peers are matched by them. */
static size_t take_address(struct ftr_anonymiser *self, const char *at)
{
    char text[INET6_ADDRSTRLEN];
    struct in6_addr address;
    size_t four = strspn(at, DIGITS "."), six = strspn(at, DIGITS "abcdefABCDEF:");
    four -= four && at[four - 1] == '.';
    bool is_six = memchr(at, ':', six);
    size_t size = is_six ? six : four;
    if (!size || size >= sizeof text || isalnum((unsigned char)at[size]) ||
        (is_six && at[size] == '.' && isdigit((unsigned char)at[size + 1])))
        return 0;
    *(char *)mempcpy(text, at, size) = '\0';
    bool is_hardware = fnmatch("??:??:??:??:??:??*", text, 0) == 0;
    if (!strpbrk(text, DIGITS) ||
        (!is_hardware && inet_pton(is_six ? AF_INET6 : AF_INET, text, &address) != 1))
        return 0;
    bool is_kept = strncmp(text, "127.", 4) == 0 || ftr_is_word(text, "0.0.0.0 ::1");
    ftr_text_put(&self->out, is_kept
                                 ? text
                                 : ftr_stand_in(self->stand_ins,
                                                is_six ? FTR_WORD_IPV6 : FTR_WORD_IPV4, at, size));
    return size;
}

/* Frames are put down to the user, a library or the system by these names. */
static bool is_standard_folder(const char *name)
{
    static const char *const names[] = {
        "",        ".",   "..",  "usr",    "local", "opt",   "spack",          "bin",
        "include", "lib", "c++", "lib64",  "boost", "rdma",  "python3.[0-9]*", "ompi",
        "mpi",     "cxx", "dev", "mpi4py", "shm",   "share", "site-packages",  "dist-packages",
        NULL};
    return ftr_matches_any(name, names);
}

static bool is_system_path(const char *path)
{
    static const char *const paths[] = {
        "/usr/lib/*", "/usr/lib64/*", "/usr/include/*", "/usr/bin/*", "/lib/*", "/lib64/*", NULL};
    return ftr_matches_any(path, paths);
}

static void add_path_part(struct ftr_anonymiser *self, const char *part, const char *before,
                          bool is_last)
{
    size_t size = strlen(part), start = self->out.size;
    bool is_code = is_last && (ftr_intmap_get(&self->code_names, ftr_hash(0, part, size)) ||
                               fnmatch("lib*.so*", part, 0) == 0);
    bool is_prefix_length = size < 3 && !part[strspn(part, DIGITS)] &&
                            !before[strspn(before, DIGITS ".")] && strchr(before, '.');
    if (is_standard_folder(part) || is_code || is_prefix_length ||
        ftr_ends_with(before, "-packages")) {
        add_identifier(self, part);
    } else if (ftr_is_word(before, "home users") && !is_last) {
        add_sought(self, FTR_WORD_USER, part, size);
    } else if (take_address(self, part) != size) {
        self->out.size = start;
        /* A message may name a file without its folder, and a space would hide a folder's end. */
        if (is_last || part[strcspn(part, DELIMITERS)])
            add_sought(self, FTR_WORD_NAME, part, size);
        else
            ftr_text_put(&self->out, ftr_stand_in(self->stand_ins, FTR_WORD_NAME, part, size));
    }
}

static void add_path(struct ftr_anonymiser *self, const char *text, size_t size)
{
    char *path = ftr_copy(text, size);
    const char *before = "";
    if (is_system_path(path)) {
        add_identifier(self, path);
    } else {
        for (char *rest = path, *part; (part = strsep(&rest, "/")); before = part) {
            add_path_part(self, part, before, !rest);
            ftr_text_put(&self->out, rest ? "/" : "");
        }
    }
    free(path);
}

static bool is_path(const char *at, size_t size)
{
    char *token = ftr_copy(at, size);
    token[size - (size && at[size - 1] == '.')] = '\0';
    bool is = strchr(token, '/') && token[strspn(token, DIGITS "/")] &&
              !ftr_is_word(token, "i/o n/a and/or tcp/ip input/output read/write send/recv");
    free(token);
    return is;
}

static size_t take_path(struct ftr_anonymiser *self, const char *text, const char *at)
{
    if (at > text && !strchr(DELIMITERS, at[-1]))
        return 0;
    const char *quote =
        at > text && strchr("\"'", at[-1]) && strchr("/~.", *at) ? strchr(at, at[-1]) : NULL;
    size_t size = quote ? (size_t)(quote - at) : strcspn(at, DELIMITERS);
    if (!is_path(at, size))
        return 0;
    /* A known name takes the path on over its spaces. */
    for (size_t part = 0; !quote && part < size; part += strcspn(at + part, "/") + 1) {
        const char *stand_in;
        size_t end =
            part + ftr_stand_in_match(self->stand_ins, FTR_WORD_NAME, text, at + part, &stand_in);
        if (end > size)
            size = end + strcspn(at + end, DELIMITERS);
    }
    size -= size > 2 && at[size - 1] == '.' && isalnum((unsigned char)at[size - 2]);
    add_path(self, at, size);
    return size;
}

/* "alice@login", and a name with a domain, need not be known. */
static size_t take_account_or_host(struct ftr_anonymiser *self, const char *text, const char *at)
{
    if (!isalnum((unsigned char)*at) || (at > text && strchr(".-_", at[-1])))
        return 0;
    size_t size = strspn(at, LETTERS DIGITS ".-_");
    while (size && !isalnum((unsigned char)at[size - 1]))
        size--;
    if (!size || isalnum((unsigned char)at[size]))
        return 0;
    char *token = ftr_copy(at, size), *last = strrchr(token, '.');
    bool has_domain = last != strchr(token, '.') && !strchr(token, '_') && last[1] && last[2] &&
                      !last[1 + strspn(last + 1, LETTERS)] && !ftr_is_word(last, ".so .py .cpp");
    bool is_user = at[size] == '@' && isalnum((unsigned char)at[size + 1]);
    bool is_host = has_domain || (at > text + 1 && at[-1] == '@' && isalnum((unsigned char)at[-2]));
    free(token);
    if (!is_user && !is_host)
        return 0;
    /* Its first label may be a common word, so it is not looked for elsewhere. */
    const char *known;
    size_t matched = ftr_stand_in_match(self->stand_ins, FTR_WORD_HOST, text, at, &known);
    bool is_known = !is_user && matched && (matched == size || at[matched] == '.');
    ftr_text_put(&self->out, is_known
                                 ? known
                                 : ftr_stand_in(self->stand_ins,
                                                is_user ? FTR_WORD_USER : FTR_WORD_HOST, at, size));
    return size;
}

static void add_text(struct ftr_anonymiser *self, const char *text)
{
    for (const char *at = text; *at;) {
        bool begins = at == text || !isalnum((unsigned char)at[-1]);
        size_t size = take_path(self, text, at);
        if (!size && begins)
            size = take_address(self, at);
        if (!size && begins)
            size = take_account_or_host(self, text, at);
        if (!size)
            size = take_word(self, FTR_WORD_NAME, text, at);
        ftr_text_add(&self->out, at, !size);
        at += size ? size : 1;
    }
}

static void add_argument(struct ftr_anonymiser *self, const char *text)
{
    size_t size = strlen(text), start = self->out.size;
    const char *value = strchr(text, '=');
    if (value) {
        value++;
        if (strchr(value, '/'))
            add_path(self, value, strlen(value));
        else
            add_sought(self, FTR_WORD_ARGUMENT, value, strlen(value));
        self->out.size = start;
    }
    bool is_file = strchr(text, '/') || ftr_intmap_get(&self->code_names, ftr_hash(0, text, size));
    if (is_file && !value && !is_system_path(text))
        add_path(self, text, size);
    else
        add_sought(self, FTR_WORD_ARGUMENT, text, size);
}

static void add_hosts(struct ftr_anonymiser *self, const char *text)
{
    for (const char *at = text; *at;) {
        size_t size = take_address(self, at);
        if (!size) {
            size = strcspn(at, ",: /");
            size += !size;
            if (strspn(at, DIGITS ",: /") >= size)
                ftr_text_add(&self->out, at, size);
            else
                add_sought(self, FTR_WORD_HOST, at, size);
        }
        at += size;
    }
}

const char *ftr_anonymise(struct ftr_anonymiser *self, enum ftr_meaning meaning, const char *text)
{
    if (!self)
        return text;
    bool is_switch;
    self->out.size = 0;
    if (meaning == FTR_MEANS_CODE) {
        const char *name = basename(text);
        ftr_intmap_put(&self->code_names, ftr_hash(0, name, strlen(name)), self);
    }
    if (meaning == FTR_MEANS_IDENTIFIER)
        add_identifier(self, text);
    else if (meaning == FTR_MEANS_ARGUMENT)
        add_argument(self, text);
    else if (meaning == FTR_MEANS_TEXT || ftr_parse_switch(text, &is_switch))
        add_text(self, text); /* a variable that ends in _HOST or _FILE may be a switch */
    else if (meaning == FTR_MEANS_HOSTS)
        add_hosts(self, text);
    else if (meaning == FTR_MEANS_USER)
        add_sought(self, FTR_WORD_USER, text, strlen(text));
    else
        add_path(self, text, strlen(text));
    return ftr_text_string(&self->out);
}

enum ftr_meaning ftr_meaning_of(const char *key)
{
    static const struct {
        enum ftr_meaning meaning;
        const char *globs;
    } keys[] = {
        {FTR_MEANS_IDENTIFIER, "roles,type,cause,cpus,calls_filter,ranks_filter"},
        {FTR_MEANS_CODE, "command,array_of_commands,libfabric_path,ucx_path"},
        {FTR_MEANS_ARGUMENT, "argv,array_of_argv"},
        {FTR_MEANS_HOSTS, "node,*host,*hosts,*hostname,*nodelist"},
        {FTR_MEANS_USER, "*user,*username"},
        {FTR_MEANS_PATH, "*dir,*file,*filename,*path,*dir_base,port_name,service_name,FITRACE_RUN"},
    };
    for (size_t i = 0; i < FTR_COUNT(keys); i++)
        if (ftr_globs_match(keys[i].globs, key))
            return keys[i].meaning;
    return FTR_MEANS_TEXT;
}
