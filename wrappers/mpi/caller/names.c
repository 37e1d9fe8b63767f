#include "mpi/caller/names.h"
#include "format/schema.h"
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

enum {
    STEM_SIZE = 64
};

static bool matches_any(const char *name, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, name, 0) == 0)
            return true;
    return false;
}

bool ftr_names_binding_library(const char *file)
{
    static const char *const patterns[] = {"libmpi*fort*",  "libmpi*mpifh*", "libmpi*usempi*",
                                           "libmpi*f77*",   "libmpi*f90*",   "libmpi*cxx*",
                                           "libmpi_ilp64*", "libfmpich*",    NULL};
    return matches_any(basename(file), patterns);
}

bool ftr_names_mpi_component(const char *file)
{
    static const char *const patterns[] = {"mca_*.so", "libmca_common_*", "libopen-pal*", NULL};
    return matches_any(basename(file), patterns);
}

bool ftr_names_cxx_binding(const char *symbol)
{
    static const char *const patterns[] = {"_ZN3MPI*", "_ZNK3MPI*", NULL};
    return symbol && matches_any(symbol, patterns);
}

/* C++ methods are not named after the C functions, so these are the calls that they add, each with
 * the one method that really asks for it. */
static enum ftr_entry_match cxx_entry_match(const char *symbol, const char *function)
{
    static const char *const added[][2] = {
        {"MPI_Initialized", "Is_initialized"}, {"MPI_Comm_test_inter", "Is_inter"},
        {"MPI_Topo_test", "Get_topology"},     {"MPI_Comm_size", "Get_size"},
        {"MPI_Cartdim_get", "Get_dim"},
    };
    for (size_t i = 0; i < FTR_COUNT(added); i++)
        if (strcmp(function, added[i][0]) == 0 && !strstr(symbol, added[i][1]))
            return FTR_OTHER_ENTRY;
    return FTR_SAME_ENTRY;
}

static bool lower_case(const char *name, char lower[STEM_SIZE])
{
    size_t length = strlen(name);
    if (length >= STEM_SIZE)
        return false;
    for (size_t i = 0; i <= length; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    return true;
}

/* "pmpi_send_f08ts_large_", "ompi_send_f", "mpir_send_cdesc" and "mpi_send_c" all give "send". */
static const char *stem_of(char *name)
{
    for (;;) {
        char *last = strrchr(name, '_');
        if (last == strchr(name, '_'))
            return last + 1;
        if (last[1] && !ftr_has_word("f f08 f08ts large cptr cdesc c x", last + 1))
            return strchr(name, '_') + 1;
        *last = '\0';
    }
}

enum ftr_entry_match ftr_binding_entry_match(const char *symbol, const char *function)
{
    static const char *const entries[] = {"mpi_*",    "pmpi_*",       "pmpir_*",
                                          "ompi_*_f", "mpir_*_cdesc", NULL};
    /* MPI-1 names that bindings carry out with their successors. */
    static const char renamed[] = "address attr_delete attr_get attr_put errhandler_create "
                                  "errhandler_get errhandler_set keyval_create keyval_free "
                                  "type_extent type_hindexed type_hvector type_lb type_struct "
                                  "type_ub";
    if (ftr_names_cxx_binding(symbol))
        return cxx_entry_match(symbol, function);
    char entry[STEM_SIZE];
    char called[STEM_SIZE];
    if (!symbol || !lower_case(symbol, entry) || !matches_any(entry, entries) ||
        !lower_case(function, called))
        return FTR_NOT_AN_ENTRY;
    const char *stem = stem_of(entry);
    bool same = strcmp(stem, stem_of(called)) == 0 || ftr_has_word(renamed, stem);
    return same ? FTR_SAME_ENTRY : FTR_OTHER_ENTRY;
}
