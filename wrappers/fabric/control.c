#include "fabric/control.h"

#include "fabric/objects/object.h"
#include <rdma/fi_trigger.h>

enum {
    GET_WAIT_OBJECT = 16, /* FI_GETWAITOBJ, since 1.10 */
    GET_DESCRIPTOR = 20,  /* FI_GET_FD, since 2.0 */
};

void ftr_put_control_arg(struct ftr_thread *thread, int command, const void *arg, int ret,
                         struct ftr_view view)
{
    bool answered = ret == 0;
    if (!arg)
        ftr_put_null(thread);
    else if (command == FI_SETFIDFLAG || command == FI_SETOPSFLAG ||
             (answered && (command == FI_GETFIDFLAG || command == FI_GETOPSFLAG)))
        ftr_put_word(thread, &ftr_fi_op_flags, *(const uint64_t *)arg);
    /* Whatever the wait object is, it starts with at least an int; mostly it is a descriptor. */
    else if (command == FI_BACKLOG ||
             (answered && (command == FI_GETWAIT || command == GET_DESCRIPTOR)))
        ftr_put_word(thread, FTR_TYPE(INT), (uint64_t) * (const int *)arg);
    else if (answered && command == GET_WAIT_OBJECT)
        ftr_put_word(thread, &ftr_fi_wait_obj, (uint64_t) * (const int *)arg);
    else if (command == FI_QUEUE_WORK || command == FI_CANCEL_WORK)
        ftr_put_fi_deferred_work(thread, arg, view);
    else
        ftr_put_fid(thread, arg);
}

void ftr_put_work_op(struct ftr_thread *thread, int op_type, const void *op, struct ftr_view view)
{
    static void (*const putters[])(struct ftr_thread *, const void *, struct ftr_view) = {
        [FI_OP_RECV] = ftr_put_fi_op_msg,
        [FI_OP_SEND] = ftr_put_fi_op_msg,
        [FI_OP_TRECV] = ftr_put_fi_op_tagged,
        [FI_OP_TSEND] = ftr_put_fi_op_tagged,
        [FI_OP_READ] = ftr_put_fi_op_rma,
        [FI_OP_WRITE] = ftr_put_fi_op_rma,
        [FI_OP_ATOMIC] = ftr_put_fi_op_atomic,
        [FI_OP_FETCH_ATOMIC] = ftr_put_fi_op_fetch_atomic,
        [FI_OP_COMPARE_ATOMIC] = ftr_put_fi_op_compare_atomic,
        [FI_OP_CNTR_SET] = ftr_put_fi_op_cntr,
        [FI_OP_CNTR_ADD] = ftr_put_fi_op_cntr,
    };
    if ((unsigned)op_type < FTR_COUNT(putters))
        putters[op_type](thread, op, view);
    else
        ftr_put_word(thread, FTR_TYPE(HEX), (uintptr_t)op);
}

/* With FI_TRIGGER, the operation's context says what it waits for. */
void ftr_put_trigger(struct ftr_thread *thread, const void *context, struct ftr_view view)
{
    const struct fi_triggered_context *triggered = context;
    if (!(view.flags & FI_TRIGGER) || !triggered)
        return;
    ftr_put_key(thread, "trigger");
    ftr_put_map(thread);
    ftr_put_key_word(thread, "event_type", &ftr_fi_trigger_event, triggered->event_type);
    if (triggered->event_type == FI_TRIGGER_THRESHOLD)
        ftr_put_fi_trigger_threshold_members(thread, &triggered->trigger, view);
    else
        ftr_put_fi_trigger_xpu_members(thread, &triggered->trigger, view);
    ftr_put_end(thread);
}
