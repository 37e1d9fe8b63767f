/* What a diagnosis says, and how it is shown. */
#pragma once

#include "analyse/findings/stacks.h"

enum ftr_severity {
    FTR_ERROR,
    FTR_WARNING,
    FTR_NOTE,
};

/* Findings are ordered by severity, then by this, then by time. */
enum ftr_precedence {
    FTR_CAUSE,       /* a fault that explains a failure: the leak behind "too many communicators" */
    FTR_FAILURE,     /* what ended or stopped the job: a crash, a fatal error, a deadlock */
    FTR_FAULT,       /* wrong, but not known to be what stopped it */
    FTR_CONSEQUENCE, /* may well follow from another finding */
};

enum {
    FTR_MAX_SITES = 64 /* of one finding */
};

struct ftr_finding {
    const char *kind;
    enum ftr_severity severity;
    enum ftr_precedence precedence;
    int64_t wall_ns; /* when it happened; 0 if it has no time */
    uint64_t count;  /* how often its key was reported */
    size_t serial;   /* in the order of reporting */
    int world;
    bool tell_count; /* add a line on how often, and on which ranks, if that was more than once */
    bool is_aside;   /* it explains no failure, so it is dropped if the command failed */

    /* The first line is the headline. Later lines are details, and are indented when shown. Put a
     * program's own text through ftr_text_printable() or ftr_text_quoted(). No final newline. */
    struct ftr_text message;

    int *ranks; /* at fault; sorted and unique once the diagnosis is complete */
    size_t rank_count, rank_capacity;
    char **sites;
    size_t site_count, site_capacity;
    struct ftr_stacks stacks;
    bool shows_backtrace; /* so the message needs no lines on further callers */
};

/* Adds the task to `ranks`. The first task sets the finding's world. Tasks of other worlds are left
 * out, so name those in the message. */
void ftr_finding_blame(struct ftr_finding *finding, const struct ftr_task *task);

/* Adds the user's line and the call's own `at` to `sites`, once, and the path to `stacks`. The
 * second adds only its text. Both return printable text to follow "at" in the message. */
const char *ftr_finding_site(struct ftr_finding *finding, const struct ftr_task *task,
                             uint64_t site);
const char *ftr_finding_site_text(struct ftr_finding *finding, const char *site); /* may be NULL */

/* The same, but returns "MPI_Send at a.c:3"; or NULL, and adds nothing, if there is no such site.
 */
const char *ftr_finding_call(struct ftr_finding *finding, const struct ftr_task *task,
                             uint64_t site);

/* Adds a place that is no site, such as an event's, to `sites` and `stacks`. `callers` is as for
 * ftr_stacks_add(). */
void ftr_finding_place(struct ftr_finding *finding, const struct ftr_task *task,
                       const struct ftr_place *place, size_t callers);

/* True if the finding has the same call through the same path, from any rank. */
bool ftr_finding_has_site(const struct ftr_finding *finding, const struct ftr_task *task,
                          uint64_t site);

/* The first starts a line of the message, and the second continues it. */
void ftr_finding_line(struct ftr_finding *finding, const char *format, ...) FTR_PRINTF(2, 3);
void ftr_finding_add(struct ftr_finding *finding, const char *format, ...) FTR_PRINTF(2, 3);

/* Sets `wall_ns` from a time on the task's scale, unless it is already earlier. */
void ftr_finding_time(struct ftr_finding *finding, const struct ftr_task *task, int64_t t);

/* Blames the task, and adds the sites that made and started the operation. */
void ftr_finding_op(struct ftr_finding *finding, const struct ftr_op *op);
void ftr_finding_op_sites(struct ftr_finding *finding, const struct ftr_op *op);

/* Sorts the ranks, and adds the message's last lines. Call it once, after the last change. */
void ftr_finding_complete(struct ftr_finding *finding);
const char *ftr_severity_name(enum ftr_severity severity);
void ftr_finding_emit(const struct ftr_finding *finding, struct ftr_emitter *emitter);
void ftr_finding_free(struct ftr_finding *finding);

struct ftr_findings {
    struct ftr_finding **list; /* root cause first, once the diagnosis is complete */
    size_t count, capacity;
    bool is_interim; /* a traced process may still run */
    bool has_failed; /* a process has come to a bad end */
};

/* Appends a finding with no message. Checks call ftr_report() instead. */
struct ftr_finding *ftr_findings_add(struct ftr_findings *findings, const char *kind,
                                     enum ftr_severity severity, enum ftr_precedence precedence);
void ftr_findings_free(struct ftr_findings *findings);
