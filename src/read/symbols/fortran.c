#include "read/symbols/fortran.h"

#include "base/io.h"
#include "base/memory.h"
#include <ctype.h>
#include <dwarf.h>
#include <gelf.h>
#include <limits.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct statement {
    unsigned line;
    unsigned block; /* the same for statements with no branch between them */
};

struct statements {
    struct statement *all; /* those of the procedure that call the callee */
    size_t count, capacity;
    unsigned heading;
};

enum pattern {
    COMMENT,
    BRANCH,
    END,
    CONTAINS,
    INTERFACE,
    END_INTERFACE,
    PATTERNS,
    PLAIN_CALL,
    GUARDED_CALL,
};

/* The file that was read last. Its call sites come one after another. */
static struct {
    char *path;
    uint64_t mtime;
    char **lines;
    size_t count, capacity;
} source;

static regex_t patterns[PATTERNS];

static const char *text_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    const char *text = dwarf_formstring(dwarf_attr(die, name, &attribute));
    return text ? text : "";
}

static void read_source(const char *path, uint64_t mtime)
{
    while (source.count)
        free(source.lines[--source.count]);
    free(source.path);
    source.path = NULL;
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    char *text = NULL;
    for (size_t room = 0; getline(&text, &room, file) > 0;) {
        FTR_RESERVE(source.lines, source.capacity, source.count + 1);
        source.lines[source.count++] = ftr_strdup(text);
    }
    free(text);
    (void)fclose(file);
    source.path = ftr_strdup(path);
    source.mtime = mtime;
}

static bool load_source(const struct ftr_fortran_call *call)
{
    const char *folder = *call->file == '/' ? "" : text_of(call->unit, DW_AT_comp_dir);
    char *path = ftr_format("%s/%s", folder, call->file);
    struct stat status;
    bool unchanged = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                     ftr_file_mtime(&status) <= call->module->mtime;
    if (unchanged &&
        !(source.path && strcmp(source.path, path) == 0 && source.mtime == ftr_file_mtime(&status)))
        read_source(path, ftr_file_mtime(&status));
    free(path);
    return unchanged;
}

static bool compile_patterns(void)
{
    static const char *const texts[PATTERNS] = {
        [BRANCH] = "^\\s*([0-9]|(if|else|elseif|case|do|end ?(if|do|select)|go ?to)\\>)",
        [COMMENT] = "^\\s*!",
        [END] = "^[0-9 \t]*end\\s*((program|subroutine|function|procedure)\\>|!|$)",
        [CONTAINS] = "^\\s*contains\\s*(!|$)",
        [INTERFACE] = "^\\s*(abstract\\s+)?interface\\>[^=]*$",
        [END_INTERFACE] = "^\\s*end\\s*interface\\>",
    };
    static size_t compiled;
    while (compiled < PATTERNS &&
           regcomp(&patterns[compiled], texts[compiled], REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0)
        compiled++;
    return compiled == PATTERNS;
}

static bool is_in_name(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* Where the line says "call CALLEE", ahead of any comment; or NULL. */
static const char *find_call(const char *text, const char *callee)
{
    const char *comment = strchrnul(text, '!');
    size_t length = strlen(callee);
    for (const char *at = text; (at = strcasestr(at, "call")) && at < comment; at++) {
        const char *gap = at + strlen("call"), *name = gap + strspn(gap, " \t");
        if ((at == text || !is_in_name(at[-1])) && name > gap &&
            strncasecmp(name, callee, length) == 0 && !is_in_name(name[length]))
            return at;
    }
    return NULL;
}

static enum pattern classify(const struct ftr_fortran_call *call, unsigned line)
{
    const char *text = source.lines[line - 1], *suffix = strrchr(call->file, '.');
    bool fixed_form = suffix && (strcasecmp(suffix, ".f") == 0 || strcasecmp(suffix, ".for") == 0);
    if (fixed_form && strchr("Cc*", *text))
        return COMMENT;
    const char *statement = find_call(text, call->callee);
    if (statement)
        return statement == text + strspn(text, "0123456789 \t") ? PLAIN_CALL : GUARDED_CALL;
    enum pattern found = 0;
    while (found < PATTERNS && regexec(&patterns[found], text, 0, NULL, 0) != 0)
        found++;
    return found;
}

static struct statements find_statements(const struct ftr_fortran_call *call, unsigned heading)
{
    struct statements found = {.heading = heading};
    int interfaces = 0;
    unsigned block = 0;
    for (unsigned line = heading + 1; line <= source.count; line++) {
        enum pattern kind = classify(call, line);
        interfaces += (kind == INTERFACE) - (kind == END_INTERFACE);
        if (!interfaces && (kind == END || kind == CONTAINS))
            break;
        block += kind == BRANCH || kind == GUARDED_CALL;
        if (kind == PLAIN_CALL || kind == GUARDED_CALL) {
            FTR_RESERVE(found.all, found.capacity, found.count + 1);
            found.all[found.count++] = (struct statement){line, block};
        }
        block += kind == GUARDED_CALL;
    }
    return found;
}

/* True if the compiler's line is the procedure's heading or its end. */
static bool is_at_heading_or_end(const struct ftr_fortran_call *call, unsigned heading)
{
    return call->line == heading || (call->line > heading && call->line <= source.count &&
                                     classify(call, call->line) == END);
}

static const uint8_t *code_between(Elf *elf, uint64_t start, uint64_t end)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_EXECINSTR) ||
            start < header.sh_addr)
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        if (data && data->d_buf && end - header.sh_addr <= data->d_size)
            return (const uint8_t *)data->d_buf + (start - header.sh_addr);
    }
    return NULL;
}

/* The piece of the procedure's code that holds the call. */
struct code {
    const uint8_t *bytes;
    Dwarf_Addr start, end;
    bool aarch64;
};

static bool find_code(const struct ftr_fortran_call *call, struct code *code)
{
    GElf_Ehdr header;
    Dwarf_Addr base;
    ptrdiff_t next = 0;
    do
        next = dwarf_ranges(call->procedure, next, &base, &code->start, &code->end);
    while (next > 0 && (call->return_address <= code->start || call->return_address > code->end));
    if (next <= 0 || !gelf_getehdr(call->code, &header))
        return false;
    code->aarch64 = header.e_machine == EM_AARCH64;
    code->bytes = code_between(call->code, code->start, code->end);
    return code->bytes;
}

/* The target of the direct call that returns to `address`, or 0. */
static uint64_t target_before(const struct code *code, uint64_t address)
{
    int32_t word;
    if (address - code->start < (code->aarch64 ? 4 : 5))
        return 0;
    const uint8_t *end = code->bytes + (address - code->start);
    memcpy(&word, end - sizeof word, sizeof word);
    if (!code->aarch64)
        return end[-5] == 0xe8 ? address + word : 0;
    bool is_bl = address % 4 == 0 && (uint32_t)word >> 26 == 0x25;
    return is_bl ? address - 4 + (int64_t)((int32_t)((uint32_t)word << 6) >> 6) * 4 : 0;
}

struct machine_calls {
    size_t count, place;    /* of calls to the callee, and this one's among them */
    unsigned before, after; /* the lines of the nearest calls whose lines are right */
};

static struct machine_calls read_calls(const struct ftr_fortran_call *call, unsigned heading)
{
    struct machine_calls calls = {.after = UINT_MAX};
    struct code code = {0};
    uint64_t wanted = find_code(call, &code) ? target_before(&code, call->return_address) : 0;
    for (uint64_t address = code.start; wanted && address <= code.end; address++) {
        uint64_t target = target_before(&code, address);
        if (!target || !code_between(call->code, target, target))
            continue;
        if (address == call->return_address)
            calls.place = calls.count;
        calls.count += target == wanted;
        int line = 0;
        dwarf_lineno(dwarf_getsrc_die(call->unit, address - 1), &line);
        if ((unsigned)line > heading && (unsigned)line != call->line && calls.after == UINT_MAX)
            *(address < call->return_address ? &calls.before : &calls.after) = (unsigned)line;
    }
    return calls;
}

static bool is_optimised(const char *producer)
{
    bool optimised = false;
    for (const char *option = producer; (option = strstr(option, " -O")); option++)
        optimised = option[3] != '0';
    return optimised;
}

/* The optimiser moves blocks about. So the statement must lie between the calls around this one,
 * and no other call of the callee may lie there on another branch. */
static bool fits_its_neighbours(const struct statements *found, struct machine_calls calls)
{
    struct statement chosen = found->all[calls.place];
    if (calls.after < calls.before) /* the code jumps, or goes round a loop */
        calls.after = UINT_MAX;
    for (const struct statement *each = found->all; each < found->all + found->count; each++)
        if (each->line > calls.before && each->line < calls.after && each->block != chosen.block)
            return false;
    return chosen.line > calls.before && chosen.line < calls.after;
}

static unsigned choose(const struct ftr_fortran_call *call, const struct statements *found,
                       bool optimised)
{
    if (optimised && found->count == 1)
        return found->all->line;
    struct machine_calls calls = read_calls(call, found->heading);
    bool sure = calls.count == found->count && (!optimised || fits_its_neighbours(found, calls));
    return sure ? found->all[calls.place].line : call->line;
}

unsigned ftr_fortran_call_line(const struct ftr_fortran_call *call)
{
    static const char gfortran[] = "GNU Fortran";
    const char *producer = text_of(call->unit, DW_AT_producer);
    int heading;
    if (strncmp(producer, gfortran, strlen(gfortran)) != 0 ||
        dwarf_decl_line(call->procedure, &heading) != 0 || heading < 0 || !compile_patterns() ||
        !load_source(call) || !is_at_heading_or_end(call, (unsigned)heading))
        return call->line;
    struct statements found = find_statements(call, (unsigned)heading);
    unsigned line = found.count ? choose(call, &found, is_optimised(producer)) : call->line;
    free(found.all);
    return line;
}
