/* mpi-error: invalid arguments. One that MPI accepted, or crashed on, is a finding of its own. One
 * that MPI refused is added to the finding for that error. */
#include "analyse/checks/mpi/common/handle_rules.h"
#include "analyse/findings/phrases.h"
#include "read/render/render.h"
#include <ctype.h>

static const char argument_errors[] =
    "MPI_ERR_ARG MPI_ERR_BUFFER MPI_ERR_COUNT MPI_ERR_TYPE MPI_ERR_TAG MPI_ERR_COMM MPI_ERR_RANK "
    "MPI_ERR_ROOT MPI_ERR_GROUP MPI_ERR_OP MPI_ERR_DIMS MPI_ERR_TOPOLOGY MPI_ERR_REQUEST "
    "MPI_ERR_WIN MPI_ERR_DISP MPI_ERR_SIZE MPI_ERR_KEYVAL MPI_ERR_INFO MPI_ERR_ASSERT "
    "MPI_ERR_LOCKTYPE MPI_ERR_AMODE MPI_ERR_FILE";

/* What is to be added to the finding that another check makes of a failed call. */
struct remark {
    const struct ftr_task *task;
    const struct ftr_function *function;
    uint32_t site;
    struct ftr_text lines; /* each begins with a newline */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_argument_rules rules;
    struct ftr_handle_rules handle_rules;
    struct ftr_intmap remarks; /* of the latest failure, by task and site */

    /* The call that is being checked. */
    struct ftr_task *task;
    const struct ftr_item *call;
    const char *error; /* the class with which MPI refused it, or NULL */
    struct remark *remark;
};

static void add_remark(struct state *state, const char *words)
{
    if (!state->remark) {
        uint64_t key = (uint64_t)state->task->index << 32 | state->call->site;
        state->remark = ftr_intmap_obtain(&state->remarks, key, sizeof(struct remark));
        state->remark->task = state->task;
        state->remark->function = state->call->function;
        state->remark->site = state->call->site;
        state->remark->lines.size = 0;
    }
    ftr_text_printf(&state->remark->lines, "\n%s called %s %s", ftr_phrase_task(state->task),
                    ftr_phrase_text(state->call->function->name), words);
}

static void report(struct state *state, enum ftr_violation kind, uint64_t rule, const char *words)
{
    bool unfinished = state->call->unfinished;
    struct ftr_call_info call = ftr_call_info_of(state->call);
    struct ftr_finding *finding = ftr_report_call(
        state->diagnosis, "mpi-error", kind == FTR_UNPORTABLE ? FTR_WARNING : FTR_ERROR,
        unfinished || kind == FTR_OVERFLOWED ? FTR_CAUSE : FTR_FAULT, state->task, &call, rule);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s called %s %s", ftr_phrase_task(state->task),
                     ftr_phrase_call(state->task, &call), words);
    ftr_finding_line(finding, "%s; this MPI raised no error%s",
                     kind == FTR_OVERFLOWED ? "the data then lies before the start of the buffer"
                                            : "the standard forbids that",
                     unfinished ? ", and the call never returned" : "");
}

static void violate(void *self, enum ftr_violation kind, uint64_t rule, const char *words)
{
    struct state *state = self;
    if (!state->error && kind != FTR_SUSPECT)
        report(state, kind, rule, words);
    else if (state->error || state->call->unfinished)
        add_remark(state, words);
}

/* The class of the call's error, or NULL. The phrase lasts as those of phrases.h do. */
static const char *error_of(const struct state *state, const struct ftr_shape *shape)
{
    const struct ftr_item *call = state->call;
    if (!ftr_was_accepted(shape, call))
        return ftr_phrase_value(FTR_VALUE(shape, call, error));
    const struct ftr_item *failure =
        call->unfinished ? ftr_outcome_of(state->diagnosis, state->task)->failure : NULL;
    return failure && ftr_item_is_event(failure, "error") ? ftr_phrase_key(failure, "class") : NULL;
}

static void remark_on_all_arguments(struct state *state)
{
    struct ftr_text arguments = {0};
    ftr_render_args(&(struct ftr_emitter){.out = &arguments, .syntax = FTR_YAML}, state->call);
    arguments.size -= arguments.size && arguments.data[arguments.size - 1] == '\n';
    add_remark(state, ftr_phrase("with %s", ftr_phrase_text(ftr_text_string(&arguments))));
    ftr_text_free(&arguments);
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    state->task = task;
    state->call = call;
    state->remark = NULL;
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    state->error = error_of(state, shape);
    bool blames_argument = state->error && ftr_has_word(argument_errors, state->error);
    ftr_argument_rules_apply(&state->rules, task, call);
    ftr_handle_rules_apply(&state->handle_rules, task, shape, call);
    if (blames_argument && !state->remark)
        remark_on_all_arguments(state);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    ftr_handle_rules_see_event(&((struct state *)self)->handle_rules, task, event);
}

static void begin(void *self)
{
    struct state *state = self;
    state->rules = (struct ftr_argument_rules){.violate = violate, .context = state};
    state->handle_rules =
        (struct ftr_handle_rules){.diagnosis = state->diagnosis, .sink = &state->rules};
    ftr_handle_rules_begin(&state->handle_rules);
}

static bool headline_names(struct ftr_finding *finding, const char *name)
{
    const char *message = ftr_text_string(&finding->message);
    const char *named = memmem(message, strcspn(message, "\n"), name, strlen(name));
    return named && !isalnum((unsigned char)named[strlen(name)]) && named[strlen(name)] != '_';
}

/* A finding that several ranks share names one of them in its headline. A line may hold several
 * calls, as one with a macro does. */
static bool is_about(struct ftr_finding *finding, const struct remark *remark)
{
    return finding->rank_count && finding->world == remark->task->world &&
           ftr_finding_has_site(finding, remark->task, remark->site) &&
           headline_names(finding, ftr_phrase_task(remark->task)) &&
           (strcmp(finding->kind, "crash") == 0 || headline_names(finding, remark->function->name));
}

static void insert_after_headline(struct ftr_finding *finding, const struct ftr_text *lines)
{
    struct ftr_text old = finding->message;
    size_t headline = strcspn(ftr_text_string(&old), "\n");
    finding->message = (struct ftr_text){0};
    ftr_text_printf(&finding->message, "%.*s%.*s%s", (int)headline, old.data, (int)lines->size,
                    lines->data, old.data + headline);
    ftr_text_free(&old);
}

static void conclude(void *self)
{
    struct state *state = self;
    struct ftr_finding *finding;
    for (size_t serial = 0; (finding = ftr_reported_nth(state->diagnosis, serial)); serial++) {
        if (!ftr_has_word("mpi-error crash", finding->kind))
            continue;
        const struct remark *remark;
        for (uint32_t at = 0; (remark = ftr_intmap_next(&state->remarks, &at));)
            if (is_about(finding, remark))
                insert_after_headline(finding, &remark->lines);
    }
}

static void free_remark(void *remark)
{
    ftr_text_free(&((struct remark *)remark)->lines);
    free(remark);
}

static void release(void *self)
{
    struct state *state = self;
    ftr_argument_rules_free(&state->rules);
    ftr_handle_rules_free(&state->handle_rules);
    ftr_intmap_clear(&state->remarks, free_remark);
}

const struct ftr_check ftr_check_invalid_argument = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .entered = see_call},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};
