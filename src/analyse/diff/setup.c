#include "analyse/diff/setup.h"

#include "analyse/transports/routes.h"
#include "read/render/render.h"

/* These name one job, or say only where its trace went. */
static const char per_job_variables[] =
    "FITRACE_RUN,FITRACE_DIR,FITRACE_LAUNCH,OMPI_MCA_orte_*,OMPI_MCA_mca_base_env_list,"
    "*_JOB_KEY,*_UUID,MPIR_CVAR_CH3_INTERFACE_HOSTNAME";

/* Fields of an fi_info that hold addresses and handles. */
static const char per_job_attributes[] = "*src_addr,*dest_addr,handle,*.domain,*.fabric,*.fid,"
                                         "*auth_key,*.address,nic.bus_attr*";

struct scope {
    enum ftr_difference_kind kind;
    const char *ignored; /* globs, or NULL */
};

static void compare_leaves(struct ftr_pair *pair, struct scope scope, const char *name,
                           const struct ftr_value values[2])
{
    struct ftr_text texts[2] = {{0}, {0}};
    const char *shown[2];
    for (int i = 0; i < 2; i++) {
        struct ftr_reader *reader = pair->sides[i].reader;
        if (scope.kind != FTR_DIFFER_ATTRIBUTE) {
            FTR_EACH (word, values[i]) {
                ftr_text_put(&texts[i], texts[i].size ? " " : "");
                ftr_render_plain(&texts[i], reader, word);
            }
        }
        if (!texts[i].size)
            ftr_render_plain(&texts[i], reader, values[i]);
        shown[i] = ftr_text_string(&texts[i]);
    }
    if (strcmp(shown[0], shown[1]) != 0)
        ftr_pair_add(pair, scope.kind, name, values[0].tag == FTR_VALUE_NULL ? NULL : shown[0],
                     values[1].tag == FTR_VALUE_NULL ? NULL : shown[1]);
    ftr_text_free(&texts[0]);
    ftr_text_free(&texts[1]);
}

static bool has_keys(struct ftr_value value)
{
    return value.tag == FTR_VALUE_MAP || value.tag == FTR_VALUE_STRUCT;
}

// NOLINTNEXTLINE(misc-no-recursion): each level lengthens the name, which has a limit
static void compare_values(struct ftr_pair *pair, struct scope scope, const char *name,
                           const struct ftr_value values[2])
{
    if (strlen(name) > 200 || (*name && scope.ignored && ftr_globs_match(scope.ignored, name)))
        return;
    if (!has_keys(values[0]) && !has_keys(values[1])) {
        compare_leaves(pair, scope, name, values);
        return;
    }
    for (int side = 0; side < 2; side++) {
        struct ftr_value rest = values[side], key, inner[2];
        while (has_keys(rest) && ftr_value_next(&rest, &key, &inner[side])) {
            char *word = ftr_copy(key.at, (size_t)(key.end - key.at));
            inner[!side] = ftr_value_get(values[!side], word);
            struct ftr_text path = {0};
            ftr_text_printf(&path, "%s%s", name, *name || !*word ? "." : "");
            ftr_text_printable(&path, word, strlen(word));
            if (!side || inner[0].tag == FTR_VALUE_NULL)
                compare_values(pair, scope, ftr_text_string(&path), inner);
            ftr_text_free(&path);
            free(word);
        }
    }
}

static void compare_starts(struct ftr_pair *pair)
{
    static const struct {
        const char *key, *name;
        struct scope scope;
    } facts[] = {
        {"fabric_providers", "provider", {FTR_DIFFER_PROVIDER, NULL}},
        {"mpi_library", "MPI", {FTR_DIFFER_LIBRARY, NULL}},
        {"mpi_version", "MPI standard", {FTR_DIFFER_LIBRARY, NULL}},
        {"libfabric", "libfabric", {FTR_DIFFER_LIBRARY, NULL}},
        {"ucx", "UCX", {FTR_DIFFER_LIBRARY, NULL}},
        {"command", "command", {FTR_DIFFER_SETTING, NULL}},
        {"mpi_thread_level", "thread level", {FTR_DIFFER_SETTING, NULL}},
        {"environment", "", {FTR_DIFFER_SETTING, per_job_variables}},
    };
    for (size_t i = 0; i < FTR_COUNT(facts); i++) {
        struct ftr_value values[2];
        for (int side = 0; side < 2; side++)
            values[side] =
                ftr_value_get(ftr_reader_process(pair->sides[side].reader)->start, facts[i].key);
        compare_values(pair, facts[i].scope, facts[i].name, values);
    }
}

/* They are listed in the order in which endpoints were made, which may vary. */
static void compare_transports(struct ftr_pair *pair)
{
    char *texts[2];
    for (int side = 0; side < 2; side++)
        texts[side] = ftr_transports_text(
            ftr_value_get(ftr_reader_process(pair->sides[side].reader)->start, "ucx_transports"));
    if (strcmp(texts[0], texts[1]) != 0)
        ftr_pair_add(pair, FTR_DIFFER_TRANSPORT, "transport", *texts[0] ? texts[0] : NULL,
                     *texts[1] ? texts[1] : NULL);
    free(texts[0]);
    free(texts[1]);
}

void ftr_compare_setup(struct ftr_pair *pair)
{
    compare_transports(pair);
    compare_starts(pair);
    const struct ftr_negotiated *one = &pair->sides[0].negotiated;
    const struct ftr_negotiated *other = &pair->sides[1].negotiated;
    for (size_t i = 0; i < one->count && i < other->count; i++)
        compare_values(pair, (struct scope){FTR_DIFFER_ATTRIBUTE, per_job_attributes}, "",
                       (struct ftr_value[]){ftr_value_get(one->uses[i].info->body, "fi_info"),
                                            ftr_value_get(other->uses[i].info->body, "fi_info")});
}
