/* Gives sites and code addresses their lines: from the journal, or else from the binaries. */
#include "base/find.h"
#include "read/journal/state.h"
#include "read/symbols/file_names.h"

static void keep(struct ftr_reader *reader, const struct ftr_known_location *known)
{
    struct ftr_text definition = {0};
    ftr_location_encode(&definition, known);
    if (definition.size)
        reader->keep_lines(definition.data, definition.size);
    ftr_text_free(&definition);
}

static const struct ftr_location *locate(struct ftr_reader *reader, uint64_t code,
                                         bool with_symbols)
{
    struct ftr_known_location *known = ftr_definitions_location(&reader->definitions, code);
    struct ftr_location *location = &known->location;
    /* A pack has its lines, and the paths in it are not to be trusted. */
    if (!location->module || reader->source.packed ||
        (with_symbols ? known->tried_symbols : known->tried))
        return location;
    struct ftr_location found = *location;
    ftr_symbols_resolve(&found, code & FTR_CODE_EXACT, with_symbols);
    known->tried = true;
    known->tried_symbols = with_symbols || (found.line_count && found.lines->file);
    if (found.line_count && (!location->line_count || found.lines->file)) {
        *location = found;
        known->in_journal = false;
        if (reader->keep_lines)
            keep(reader, known);
    }
    return location;
}

const struct ftr_location *ftr_reader_locate(struct ftr_reader *reader, uint64_t code)
{
    return locate(reader, code, true);
}

static const struct ftr_line *users_line(const struct ftr_location *location)
{
    /* Inline functions of libfabric and of MPI's C++ bindings stand between a call and its line. */
    static const char *const headers[] = {"*rdma/fabric.h", "*rdma/fi_*.h", "*/mpicxx.h",
                                          "*ompi/mpi/cxx/*.h", NULL};
    for (size_t i = 0; i < location->line_count; i++) {
        const struct ftr_line *line = &location->lines[i];
        if (line->file && line->line && !ftr_matches_any(line->file, headers))
            return line;
    }
    return NULL;
}

static const struct ftr_location *users_location(struct ftr_reader *reader,
                                                 const struct ftr_site_definition *site)
{
    const struct ftr_location *location = locate(reader, site->caller, false);
    return site->outer && !users_line(location) ? locate(reader, site->outer, false) : location;
}

static void learn_files_of_sites(struct ftr_reader *reader, size_t first)
{
    const struct ftr_pointers *sites = &reader->definitions.of_kind[FTR_DEFINE_SITE];
    for (size_t i = first; i < sites->count; i++) {
        const struct ftr_line *line =
            sites->all[i] ? users_line(users_location(reader, sites->all[i])) : NULL;
        if (line)
            ftr_file_name(line->file);
    }
}

void ftr_reader_learn_files(struct ftr_reader *reader)
{
    for (const struct ftr_known_location *known = reader->definitions.locations; known;
         known = known->hh.next) {
        const struct ftr_line *line = users_line(&known->location);
        if (line)
            ftr_file_name(line->file);
    }
    learn_files_of_sites(reader, 0);
}

const char *ftr_reader_site(struct ftr_reader *reader, uint64_t number)
{
    struct ftr_site_definition *site =
        ftr_definitions_get(&reader->definitions, FTR_DEFINE_SITE, number);
    if (site && !site->text) {
        const struct ftr_location *location = users_location(reader, site);
        site->text = ftr_definitions_own(&reader->definitions,
                                         ftr_position_name(location, users_line(location)));
    }
    return site ? site->text : NULL;
}

const struct ftr_function *ftr_reader_site_function(struct ftr_reader *reader, uint64_t number)
{
    const struct ftr_site_definition *site =
        ftr_definitions_get(&reader->definitions, FTR_DEFINE_SITE, number);
    return site ? site->function : NULL;
}

const char *ftr_reader_label(struct ftr_reader *reader, uint64_t label)
{
    return ftr_definitions_get(&reader->definitions, FTR_DEFINE_LABEL, label);
}

void ftr_reader_resolve_sites(struct ftr_reader *reader)
{
    learn_files_of_sites(reader, reader->sites_resolved);
    while (reader->sites_resolved < reader->definitions.of_kind[FTR_DEFINE_SITE].count)
        ftr_reader_site(reader, ++reader->sites_resolved);
    for (; reader->nodes_resolved < reader->definitions.node_count; reader->nodes_resolved++)
        locate(reader, reader->definitions.nodes[reader->nodes_resolved].code, true);
}
