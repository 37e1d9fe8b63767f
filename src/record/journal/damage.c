#include "record/journal/damage.h"

#include "base/io.h"
#include "record/journal/copier.h"
#include "record/journal/journal.h"
#include "record/journal/slots.h"
#include "record/runtime/message.h"
#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

static const char *_Atomic loss;

/* Takes no lock, since a fault may have interrupted its holder. */
static void stop_for(const char *what_happened)
{
    const char *none = NULL;
    if (!atomic_compare_exchange_strong(&loss, &none, what_happened))
        return;
    ftr_journal_detach_header();
    if (!ftr_process_is_traced())
        return;
    ftr_process_stop();
    const struct ftr_header *header = ftr_journal_header();
    int descriptor = ftr_journal_descriptor();
    if (descriptor >= 0 && ftr_journal_has_own_header(descriptor))
        ftr_write_at(descriptor, &header->state, sizeof header->state,
                     offsetof(struct ftr_header, state));
    ftr_journal_remove_original(); /* the process may exit before the live thread's next round */
    ftr_print_message("the trace stops here: its journal %s", what_happened);
}

void ftr_journal_release(void)
{
    ftr_slots_detach_all();
    if (loss)
        ftr_journal_remove_original();
    else
        ftr_copier_finish();
    /* Forked children still map the header. */
    ftr_file_close(&ftr_journal_file, (size_t)getpagesize());
}

static void stop_if_damaged(void)
{
    int descriptor = ftr_journal_descriptor();
    /* The expected size is read again afterwards, because another thread may be closing the
     * journal, which shortens it. */
    if (descriptor >= 0 &&
        (!ftr_journal_has_own_header(descriptor) ||
         (ftr_file_is_shorter(&ftr_journal_file, ftr_slots_file_size()) && ftr_slots_file_size())))
        stop_for("was truncated or overwritten");
}

const char *ftr_journal_check(void)
{
    if ((ftr_journal_descriptor() < 0 && errno == ENOENT) || ftr_copier_copy_was_deleted())
        stop_for("was deleted");
    stop_if_damaged();
    if (loss)
        ftr_journal_release();
    return loss;
}

static bool lies_in(const void *address, const void *start, size_t size)
{
    return (uintptr_t)address - (uintptr_t)start < size;
}

bool ftr_journal_absorb_signal(const siginfo_t *info)
{
    const struct ftr_header *header = ftr_journal_header();
    if (!header)
        return false;
    int saved_errno = errno;
    const void *address =
        info->si_signo == SIGBUS && info->si_code == BUS_ADRERR ? info->si_addr : NULL;
    bool is_ours = lies_in(address, header, (size_t)getpagesize());
    for (struct ftr_thread *thread = ftr_threads(); address && thread; thread = thread->next) {
        if (lies_in(address, thread->chunk, ftr_chunk_size)) {
            is_ours = true;
            ftr_slots_detach(thread);
        }
    }
    /* The report of any other signal reads the header, perhaps with SIGBUS blocked. So damage must
     * be found first. */
    if (ftr_process_is_traced())
        stop_if_damaged();
    if (is_ours)
        stop_for("cannot be written");
    errno = saved_errno;
    return is_ours;
}
