#include "analyse/checks/endings/mpi_error.h"

#include "analyse/findings/backtrace.h"
#include "analyse/findings/phrases.h"
#include "analyse/replay/pending.h"
#include "base/hash.h"
#include "base/settings/options.h"
#include <stdlib.h>

static bool is_class(const struct ftr_item *event, const char *classes)
{
    return ftr_is_word(ftr_phrase_key(event, "class"), classes);
}

struct ftr_finding *ftr_better_account(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                       const struct ftr_item *event, const char **kind)
{
    *kind = "mpi-error";
    if (is_class(event, "MPI_ERR_TRUNCATE"))
        *kind = "truncation";
    else if (is_class(event, "MPI_ERR_RMA_SYNC MPI_ERR_RMA_RANGE MPI_ERR_RMA_CONFLICT"))
        *kind = "rma-sync";
    else
        return NULL;
    uint64_t at = ftr_key_word(event->body, "at");
    uint64_t site = ftr_has_key(event, "posted_at") ? ftr_key_word(event->body, "posted_at") : at;
    struct ftr_finding *finding = ftr_reported_at(diagnosis, *kind, task, site);
    const struct ftr_function *function = ftr_reader_site_function(task->reader, site);
    bool is_receive = function && ftr_shape_of(task, function)->roles & FTR_ROLE(receive);
    if (finding || is_receive)
        return finding;
    finding = ftr_reported(diagnosis, *kind, FTR_ERROR);
    if (!finding && is_class(event, "MPI_ERR_TRUNCATE"))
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
    ftr_finding_line(finding, "%s at %s failed with %s on %s", ftr_phrase_key(event, "function"),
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
