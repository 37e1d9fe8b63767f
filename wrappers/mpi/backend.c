#include "mpi/backend.h"

#include "mpi/check/call.h"
#include "mpi/objects/file.h"
#include "mpi/objects/objects.h"
#include "mpi/objects/window.h"
#include "mpi/request/request.h"
#include "record/process.h"
#include "record/rank.h"

static struct ftr_mpi_kind *const kinds[] = {
    &ftr_mpi_kind_comm,       &ftr_mpi_kind_win,     &ftr_mpi_kind_file, &ftr_mpi_kind_datatype,
    &ftr_mpi_kind_group,      &ftr_mpi_kind_op,      &ftr_mpi_kind_info, &ftr_mpi_kind_message,
    &ftr_mpi_kind_errhandler, &ftr_mpi_kind_session,
};

static void report_leaks(struct ftr_thread *thread)
{
    ftr_mpi_report_request_leaks(thread);
    for (size_t i = 0; i < FTR_COUNT(kinds); i++)
        ftr_handles_report_leaks(thread, &kinds[i]->factory, ftr_mpi_is_leaked);
}

static void attach(const struct ftr_mpi_library *found)
{
    ftr_mpi_library = found;
    ftr_rank_expect_mpi();
    ftr_mpi_requests_start();
    ftr_process_on(FTR_AT_END, report_leaks);
    if (ftr_check_is_wanted())
        ftr_check_install();
}

FTR_EXPORT const struct ftr_mpi_backend ftr_mpi_backend = {ftr_mpi_entries, FTR_MPI_FUNCTION_COUNT,
                                                           attach};
