#include "read/symbols/symbols.h"

#include "base/table.h"
#include "read/symbols/debug_info.h"
#include "read/symbols/demangle.h"
#include "read/symbols/fortran.h"
#include "read/symbols/scopes.h"
#include "read/symbols/symbol_table.h"
#include <dwarf.h>
#include <inttypes.h>
#include <pthread.h>

struct answer {
    uint64_t address;
    struct ftr_line *lines;
    size_t count, capacity;
    bool tried_symbols;
    UT_hash_handle hh;
};

/* All ranks of a run share their binaries, so answers are kept for the whole process. */
struct known_binary {
    char *key;
    struct ftr_binary binary;
    bool is_open;
    struct ftr_unit_index *indexes;
    struct ftr_symbol_table symbols;
    struct answer *answers;
    struct ftr_variable_tables *variables;
    UT_hash_handle hh;
};

static struct known_binary *binaries;
static uint64_t largest_file = UINT64_MAX;
static bool uses_servers;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* libdw is not thread-safe */

/* The linkage name has the class or module, if it is mangled at all. */
static char *function_name(const char *linkage_name, const char *name)
{
    char *readable = linkage_name ? ftr_demangle(linkage_name) : NULL;
    if (!name || (readable && strcmp(readable, linkage_name) != 0))
        return readable;
    free(readable);
    return ftr_demangle(name);
}

const char *ftr_die_string(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

Dwarf_Word ftr_die_number(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &number);
    return number;
}

/* libdw gives some paths relative to the folder in which their unit was compiled. */
static char *whole_path(Dwarf_Die *unit, const char *file)
{
    const char *folder = ftr_die_string(unit, DW_AT_comp_dir);
    return *file == '/' || !folder || *folder != '/' ? ftr_strdup(file)
                                                     : ftr_format("%s/%s", folder, file);
}

static void add_line(struct answer *answer, char *function, Dwarf_Die *unit, const char *file,
                     unsigned line)
{
    FTR_RESERVE(answer->lines, answer->capacity, answer->count + 1);
    answer->lines[answer->count++] =
        (struct ftr_line){function, file && line ? whole_path(unit, file) : NULL, line};
}

/* clang writes no table of address ranges, so the units may have to be searched. */
bool ftr_unit_find(Dwarf *dwarf, uint64_t address, Dwarf_Die *unit)
{
    if (dwarf_addrdie(dwarf, address, unit) && dwarf_haspc(unit, address) > 0)
        return true;
    for (Dwarf_CU *each = NULL; dwarf_get_units(dwarf, each, &each, NULL, NULL, unit, NULL) == 0;)
        if (dwarf_haspc(unit, address) > 0)
            return true;
    return false;
}

static void look_in_dwarf(struct known_binary *known, const struct ftr_location *location,
                          struct answer *answer)
{
    Dwarf *dwarf = known->binary.dwarf;
    Dwarf_Die unit;
    Dwarf_Line *row = ftr_unit_find(dwarf, answer->address, &unit)
                          ? dwarf_getsrc_die(&unit, answer->address)
                          : NULL;
    Dwarf_Files *files;
    int line;
    if (!row || dwarf_lineno(row, &line) != 0 || dwarf_getsrcfiles(&unit, &files, NULL) != 0)
        return;
    const char *file = dwarf_linesrc(row, NULL, NULL);
    struct ftr_scopes scopes;
    if (!ftr_scopes_find(&known->indexes, &unit, answer->address, &scopes))
        add_line(answer, NULL, &unit, file, (unsigned)line);
    else if (location->callee && file)
        line = (int)ftr_fortran_call_line(&(struct ftr_fortran_call){
            location->module, known->binary.code, &unit, scopes.functions, location->offset,
            location->callee, file, (unsigned)line});
    for (Dwarf_Die *die = scopes.functions; die < scopes.functions + scopes.count; die++) {
        add_line(
            answer,
            function_name(ftr_die_string(die, DW_AT_linkage_name), ftr_die_string(die, DW_AT_name)),
            &unit, file, (unsigned)line);
        file = dwarf_filesrc(files, ftr_die_number(die, DW_AT_call_file), NULL, NULL);
        line = (int)ftr_die_number(die, DW_AT_call_line);
    }
}

static void look_in_symbols(struct known_binary *known, const struct ftr_module *module,
                            struct answer *answer)
{
    const char *name =
        ftr_symbol_table_find(&known->symbols, module, &known->binary, answer->address);
    if (name && !answer->count)
        add_line(answer, ftr_demangle(name), NULL, NULL, 0);
    else if (name)
        answer->lines[answer->count - 1].function = ftr_demangle(name);
}

static struct known_binary *find_binary(const struct ftr_module *module)
{
    char *key = ftr_format("%d %s %s %" PRIu64, module->is_packed, module->path, module->build_id,
                           module->build_id[0] ? 0 : module->mtime);
    struct known_binary *known;
    HASH_FIND_STR(binaries, key, known);
    if (known) {
        free(key);
        return known;
    }
    known = ftr_alloc(1, sizeof *known);
    known->key = key;
    HASH_ADD_KEYPTR(hh, binaries, key, strlen(key), known);
    return known;
}

static struct known_binary *lock_binary(const struct ftr_module *module)
{
    pthread_mutex_lock(&lock);
    struct known_binary *known = find_binary(module);
    if (!known->is_open)
        known->binary = ftr_binary_open(module, largest_file, &uses_servers);
    known->is_open = true;
    return known;
}

struct ftr_debug_info ftr_debug_info_lock(const struct ftr_module *module)
{
    struct known_binary *known = lock_binary(module);
    return (struct ftr_debug_info){known->binary.code, known->binary.dwarf, &known->indexes,
                                   &known->variables};
}

void ftr_debug_info_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void ftr_symbols_resolve(struct ftr_location *location, bool exact, bool with_symbols)
{
    uint64_t address = location->offset - !exact; /* a return address lies after its call */
    struct known_binary *known = lock_binary(location->module);
    struct answer *answer;
    HASH_FIND(hh, known->answers, &address, sizeof address, answer);
    if (!answer) {
        answer = ftr_alloc(1, sizeof *answer);
        answer->address = address;
        HASH_ADD(hh, known->answers, address, sizeof address, answer);
        if (known->binary.dwarf)
            look_in_dwarf(known, location, answer);
    }
    bool nameless = answer->count ? !answer->lines[answer->count - 1].function : with_symbols;
    if (nameless && !answer->tried_symbols) {
        answer->tried_symbols = true;
        look_in_symbols(known, location->module, answer);
    }
    location->lines = answer->lines;
    location->line_count = answer->count;
    pthread_mutex_unlock(&lock);
}

void ftr_symbols_use_servers(void)
{
    const char *urls = getenv("DEBUGINFOD_URLS");
    uses_servers = urls && *urls;
}

void ftr_symbols_unmap(uint64_t largest)
{
    pthread_mutex_lock(&lock);
    largest_file = largest;
    for (struct known_binary *known = binaries; known; known = known->hh.next) {
        ftr_binary_close(&known->binary);
        known->is_open = false;
    }
    pthread_mutex_unlock(&lock);
}
