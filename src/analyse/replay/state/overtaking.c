#include "analyse/replay/state/overtaking.h"

#include <strings.h>

/* As Open MPI reads a flag; MPICH takes only "true" and numbers. */
static bool is_true(const char *text)
{
    text += strspn(text, " \t");
    return strncasecmp(text, "true", 4) == 0 || strncasecmp(text, "yes", 3) == 0 ||
           strtol(text, NULL, 10) != 0;
}

void ftr_overtaking_see_info(struct task *task, uint64_t name, struct ftr_value facts)
{
    char *hint = ftr_value_text(
        ftr_value_get(ftr_value_get(facts, "entries"), "mpi_assert_allow_overtaking"));
    if (hint && is_true(hint))
        ftr_intmap_put(&task->overtaking_infos, name, task);
    else
        ftr_intmap_take(&task->overtaking_infos, name);
    free(hint);
}

/* The hint is never taken back, since messages from its time may still be under way. */
void ftr_overtaking_see_collective(const struct ftr_op *op, const struct ftr_item *call)
{
    struct task *task = TASK(op->task);
    if (FTR_LIKELY(!task->overtaking_infos.count))
        return;
    uint64_t info = ftr_item_word(call, ftr_field_named(call->function, "info"));
    if (!ftr_intmap_get(&task->overtaking_infos, info) || (op->roles & FTR_PATTERN_ROLES))
        return;
    const struct ftr_shape *shape = ftr_shape_of(op->task, call->function);
    const struct ftr_comm_view *view =
        shape->fields[FTR_USE_made] ? ftr_view_of_handle(op->task, FTR_VALUE(shape, call, made))
                                    : ftr_view_of(op->task, shape, call);
    if (view)
        COMM(view->comm)->public.allows_overtaking = true;
}
