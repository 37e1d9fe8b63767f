#include "analyse/order/doubts.h"

#include "analyse/order/state.h"

static bool leaks(const struct signal *signal, const struct ftr_doubt *doubt)
{
    return signal->task != doubt->task->index && signal->time <= doubt->horizon &&
           (signal->task == doubt->mark.task ? signal->time >= doubt->mark.time
                                             : ftr_clock_knows(signal->clock, doubt->mark));
}

void ftr_doubt_open(struct ftr_order *order, struct ftr_doubt *doubt, struct ftr_mark mark,
                    const struct ftr_moment *moment)
{
    *doubt = (struct ftr_doubt){.mark = mark, .task = moment->task, .horizon = moment->horizon};
    if (mark.time > moment->horizon)
        return;
    doubt->is_open = true;
    LIST_INSERT_HEAD(&order->doubts, doubt, link);
    int64_t signalled = order->tasks[moment->task->index].signalled;
    doubt->reached = ftr_with_margin(order, moment->heard) >= mark.time ||
                     ftr_with_margin(order, signalled) >= mark.time;
    doubt->leaked = ftr_clock_knows(order->forgotten, mark);
    for (uint64_t back = 1;
         back <= FTR_SIGNALS_KEPT && back <= order->signal_count && !doubt->leaked; back++)
        doubt->leaked =
            leaks(&order->signals[(order->signal_count - back) % FTR_SIGNALS_KEPT], doubt);
}

void ftr_doubt_close(struct ftr_doubt *doubt)
{
    if (doubt->is_open)
        LIST_REMOVE(doubt, link);
    doubt->is_open = false;
}

bool ftr_doubt_holds(const struct ftr_order *order, const struct ftr_doubt *doubt)
{
    return doubt->is_open && (order->shares_memory || (doubt->leaked && doubt->reached));
}

/* A signal that knows no more than the one before it adds nothing. */
static void keep(struct ftr_order *order, struct signal signal)
{
    const struct signal *last = &order->signals[(order->signal_count - 1) % FTR_SIGNALS_KEPT];
    if (order->signal_count && last->task == signal.task &&
        last->clock.marks == signal.clock.marks && last->clock.floor == signal.clock.floor)
        return;
    struct signal *slot = &order->signals[order->signal_count++ % FTR_SIGNALS_KEPT];
    ftr_clock_join(&order->forgotten, slot->clock);
    ftr_clock_release(&slot->clock);
    *slot = (struct signal){signal.task, signal.time, ftr_clock_copy(signal.clock)};
}

void ftr_order_signal(struct ftr_order *order, const struct ftr_task *task, int64_t t,
                      const struct ftr_task *target)
{
    struct signal signal = {task->index, ftr_task_time(task, t), order->tasks[task->index].clock};
    if (target && target != task && signal.time > order->tasks[target->index].signalled)
        order->tasks[target->index].signalled = signal.time;
    struct ftr_doubt *doubt;
    LIST_FOREACH (doubt, &order->doubts, link) {
        doubt->leaked = doubt->leaked || leaks(&signal, doubt);
        doubt->reached |= target == doubt->task && target != task &&
                          signal.time <= doubt->horizon &&
                          ftr_with_margin(order, signal.time) >= doubt->mark.time;
    }
    keep(order, signal);
}
