/* Turns code addresses into functions and lines, through libdw. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ftr_line {
    char *function; /* demangled; NULL if unknown */
    char *file;     /* NULL if unknown */
    unsigned line;
};

struct ftr_module {
    char *path;
    char *build_id;       /* in hex; empty if the file has none */
    uint64_t size, mtime; /* identify a file that has no build id */
    bool is_packed;       /* a pack names it, so no file is opened and no server asked for it */
};

struct ftr_location {
    const struct ftr_module *module; /* NULL for code outside any file */
    uint64_t offset;
    const char *callee;     /* the traced function that is called here, if that is known */
    struct ftr_line *lines; /* inlined functions first; none if nothing is known */
    size_t line_count;
    bool is_python; /* a line of a script, which is its module */
};

/* Fills `lines` from the module's file or its separate debug file, and leaves them empty if the
 * file at that path is no longer the same build. Code without debug information gets a function
 * from the symbol table if `with_symbols`. The lines last as long as the process.
 * Thread-safe. */
void ftr_symbols_resolve(struct ftr_location *location, bool exact, bool with_symbols);

/* From now on, a debug file that is not on this host is asked of the servers in DEBUGINFOD_URLS.
 * Without this call the network is never used, so nothing in a traced process may make it. */
void ftr_symbols_use_servers(void);

/* Gives back the address space of the files that are open. From now on, a file of more than
 * `largest` bytes gives no lines. */
void ftr_symbols_unmap(uint64_t largest);
