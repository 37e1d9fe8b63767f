#include "analyse/checks/endings/mpi_error.h"

#include "analyse/findings/backtrace.h"
#include "analyse/findings/phrases.h"
#include "base/settings/options.h"
#include <stdlib.h>

const char *ftr_error_kind(const struct ftr_item *event)
{
    const char *class = ftr_phrase_key(event, "class");
    if (ftr_is_word(class, "MPI_ERR_RMA_SYNC MPI_ERR_RMA_RANGE MPI_ERR_RMA_CONFLICT"))
        return "rma-sync";
    return strcmp(class, "MPI_ERR_TRUNCATE") == 0 ? "truncation" : "mpi-error";
}

/* The first error of this kind that has the site among its own, or NULL. */
static struct ftr_finding *reported_at(const struct ftr_diagnosis *diagnosis, const char *kind,
                                       const struct ftr_task *task, uint64_t site)
{
    struct ftr_finding *finding;
    for (size_t serial = 0; (finding = ftr_reported_nth(diagnosis, serial)); serial++)
        if (finding->severity == FTR_ERROR && strcmp(finding->kind, kind) == 0 &&
            ftr_finding_has_site(finding, task, site))
            return finding;
    return NULL;
}

struct ftr_finding *ftr_error_explanation(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                          const struct ftr_item *event)
{
    const char *kind = ftr_error_kind(event);
    if (strcmp(kind, "mpi-error") == 0)
        return NULL;
    uint64_t site = ftr_key_word(event->body, ftr_has_key(event, "posted_at") ? "posted_at" : "at");
    struct ftr_finding *finding = reported_at(diagnosis, kind, task, site);
    const struct ftr_function *function = ftr_reader_site_function(task->reader, site);
    if (finding || (function && ftr_shape_of(task, function)->roles & FTR_ROLE(receive)))
        return finding;
    /* MPI may raise a fault of one-sided or collective calls in a later call, or on another rank.
     */
    finding = ftr_reported(diagnosis, kind, FTR_ERROR);
    if (!finding && strcmp(kind, "truncation") == 0)
        finding = ftr_reported(diagnosis, "collective-mismatch", FTR_ERROR);
    return finding;
}

uint64_t ftr_error_key(const struct ftr_task *task, const struct ftr_item *event)
{
    const char *class = ftr_phrase_key(event, "class");
    return ftr_hash(ftr_site_key(task, ftr_key_word(event->body, "at")), class, strlen(class));
}

void ftr_tell_error(struct ftr_finding *finding, const struct ftr_task *task,
                    const struct ftr_item *event)
{
    ftr_finding_line(finding, "%s%s failed with %s on %s", ftr_phrase_key(event, "function"),
                     ftr_backtrace_caller(finding, task, event, ftr_key_word(event->body, "at")),
                     ftr_phrase_key(event, "class"), ftr_phrase_task(task));
    if (ftr_has_key(event, "posted_at"))
        ftr_finding_line(finding, "the request that failed was started at %s",
                         ftr_finding_site(finding, task, ftr_key_word(event->body, "posted_at")));
    char *message = ftr_value_text(ftr_value_get(event->body, "message"));
    if (message && *message) {
        /* MPICH's text is a stack of lines, with the most specific one last. */
        size_t size = strlen(message);
        while (size > 1 && message[size - 1] == '\n')
            message[--size] = '\0';
        const char *last = strrchr(message, '\n');
        ftr_finding_line(finding, "MPI says: %s", ftr_phrase_text(last ? last + 1 : message));
    }
    free(message);
}
