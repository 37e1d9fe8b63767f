#include "analyse/checks/fabric/no_provider_cause.h"

#include "base/settings/typos.h"
#include <stdlib.h>
#include <strings.h>

enum {
    MAX_TYPOS = 2
};

/* The providers of libfabric 1.x and 2.x, whether or not a given build has them. */
static const char *const known_providers[] = {
    "tcp", "udp",  "shm",  "sockets", "net",   "verbs",   "efa",     "cxi",       "opx",
    "psm", "psm2", "psm3", "ucx",     "mlx",   "usnic",   "gni",     "bgq",       "sm2",
    "lnx", "lpp",  "rxm",  "rxd",     "mrail", "ofi_rxm", "ofi_rxd", "ofi_mrail",
};

char *ftr_variable_of(const struct ftr_task *task, const char *name)
{
    return ftr_value_text(ftr_value_get(ftr_start_fact(task, "environment"), name));
}

/* True if one of the names, such as "tcp;ofi_rxm", has this part. */
static bool is_listed(struct ftr_value list, const char *name)
{
    bool found = false;
    FTR_EACH (element, list) {
        char *parts = ftr_value_text(element);
        for (char *rest = parts, *part; (part = strsep(&rest, ";"));)
            found |= strcasecmp(part, name) == 0;
        free(parts);
    }
    return found;
}

static bool explain_name(struct ftr_finding *finding, struct ftr_value probe, const char *source,
                         const char *name)
{
    if (!*name || is_listed(ftr_value_get(probe, "available"), name))
        return false;
    const char *nearest =
        ftr_nearest_name(name, known_providers, FTR_COUNT(known_providers), MAX_TYPOS);
    ftr_finding_line(finding, "likely cause: %s names \"%s\", ", source, ftr_phrase_text(name));
    if (is_listed(ftr_value_get(probe, "providers"), name))
        ftr_finding_add(finding, "which this libfabric has, but which offers nothing on this host: "
                                 "its hardware is absent, or a setting excludes it");
    else if (nearest && strcasecmp(name, nearest) == 0)
        ftr_finding_add(finding, "which did not load: its hardware or driver is absent, or this "
                                 "libfabric was built without it");
    else if (nearest)
        ftr_finding_add(finding, "and no provider has that name; is it a misspelling of \"%s\"?",
                        nearest);
    else
        ftr_finding_add(finding, "and no provider has that name; is it a misspelling?");
    return true;
}

/* Takes a list as FI_PROVIDER has it. One that starts with ^ excludes, so any name will do. */
static bool explain_names(struct ftr_finding *finding, struct ftr_value probe, const char *source,
                          char *names)
{
    bool explained = false;
    for (char *rest = names, *name; (name = strsep(&rest, ",;")) && *name != '^';)
        explained |= explain_name(finding, probe, source, name);
    return explained;
}

static void explain_hint(struct ftr_finding *finding, const struct ftr_task *task,
                         struct ftr_value probe, struct ftr_value relaxed)
{
    struct ftr_value hint = ftr_value_get(relaxed, "hint");
    struct ftr_value asked = ftr_value_get(relaxed, "asked");
    struct ftr_value offered = ftr_value_get(relaxed, "offered");
    struct ftr_value drop = ftr_value_get(relaxed, "drop");
    struct ftr_value add = ftr_value_get(relaxed, "add");
    if (ftr_value_is(hint, "fabric_attr->prov_name")) {
        char *names = ftr_value_text(asked);
        char *filter = ftr_variable_of(task, "FI_PROVIDER");
        if (filter)
            ftr_finding_line(finding, "FI_PROVIDER=%s leaves out every other provider",
                             ftr_phrase_text(filter));
        bool explained = explain_names(finding, probe, "the hint fabric_attr->prov_name", names);
        free(names);
        free(filter);
        if (explained)
            return;
    }
    bool is_parameter = ftr_value_is(hint, "version") || ftr_value_is(hint, "node") ||
                        ftr_value_is(hint, "service");
    ftr_finding_line(finding, "likely cause: the %s %s", is_parameter ? "argument" : "hint",
                     ftr_phrase_plain(task, hint));
    if (asked.tag != FTR_VALUE_NULL)
        ftr_finding_add(finding, " = %s", ftr_phrase_plain(task, asked));
    ftr_finding_add(finding, " cannot be met");
    if (drop.tag != FTR_VALUE_NULL)
        ftr_finding_add(finding, "; leave out %s", ftr_phrase_plain(task, drop));
    if (add.tag != FTR_VALUE_NULL)
        ftr_finding_add(finding, "; the provider also needs %s", ftr_phrase_plain(task, add));
    if (drop.tag == FTR_VALUE_NULL && add.tag == FTR_VALUE_NULL && offered.tag != FTR_VALUE_NULL)
        ftr_finding_add(finding, "; left open, the provider chooses %s",
                        ftr_phrase_plain(task, offered));
}

static void explain_filter(struct ftr_finding *finding, const struct ftr_task *task,
                           struct ftr_value probe)
{
    char *filter = ftr_variable_of(task, "FI_PROVIDER");
    char *names = filter ? ftr_strdup(filter) : NULL;
    if (!explain_names(finding, probe, "FI_PROVIDER", names))
        ftr_finding_line(finding, "no provider answers even with no hints%s%s",
                         filter ? ", under FI_PROVIDER=" : "",
                         filter ? ftr_phrase_text(filter) : "");
    ftr_finding_line(finding, "this libfabric has the providers %s",
                     ftr_phrase_plain(task, ftr_value_get(probe, "providers")));
    free(names);
    free(filter);
}

void ftr_explain_no_provider(struct ftr_finding *finding, const struct ftr_task *task,
                             const struct ftr_item *probe)
{
    if (!probe || !ftr_value_int(ftr_value_get(probe->body, "complete"), 0)) {
        ftr_finding_line(finding, "which hint is in the way is unknown: %s",
                         probe ? "asking again did not finish in time"
                               : "fitrace asks again only at exit or abort");
        return;
    }
    struct ftr_value relax = ftr_value_get(probe->body, "relax");
    if (relax.tag == FTR_VALUE_NULL) {
        explain_filter(finding, task, probe->body);
        return;
    }
    size_t count = 0;
    FTR_EACH (relaxed, relax) {
        explain_hint(finding, task, probe->body, relaxed);
        count++;
    }
    ftr_finding_line(finding, "%s, the same call finds %s",
                     count ? "with that relaxed" : "when the process ended",
                     ftr_phrase_plain(task, ftr_value_get(probe->body, "provider")));
}
