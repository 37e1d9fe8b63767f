#include "mpi/request/request.h"

#include "record/crash/report.h"

MPI_Request ftr_mpi_request_null;
struct ftr_mpi_request ftr_mpi_null_request = {.base.name = FTR_MPI_NULL_NAME};
struct ftr_mpi_request ftr_mpi_no_request = {.base.name = FTR_ABSENT};

static const char *const envelope_uses[] = {"comm",     "win",    "file",    "dest",
                                            "send_tag", "source", "recv_tag"};
static const char *const other_uses[] = {
    "sequence",    "send_buffer", "send_count", "send_type",  "send_bytes",
    "recv_buffer", "recv_count",  "recv_type",  "recv_bytes",
};

static void put_uses(struct ftr_thread *thread, const struct ftr_mpi_request *request,
                     const struct ftr_function *function, const char *const *uses, size_t count)
{
    size_t word = 0;
    for (size_t i = 0; i < function->field_count && word < FTR_MPI_REQUEST_WORDS; i++) {
        const struct ftr_field *field = &function->fields[i];
        if (!field->type || field->flags & FTR_FIELD_EXIT)
            continue;
        uint64_t value = request->words[word++];
        for (size_t use = 0; use < count && field->use && value != FTR_ABSENT; use++)
            if (ftr_has_word(field->use, uses[use]))
                ftr_put_key_word(thread, uses[use], field->type, value);
    }
}

static void put_envelope(struct ftr_thread *thread, const struct ftr_handle *record)
{
    const struct ftr_mpi_request *request = (const struct ftr_mpi_request *)record;
    const struct ftr_function *function = request->function;
    if (!function)
        return;
    ftr_put_key_name(thread, "function", function->name);
    put_uses(thread, request, function, envelope_uses, FTR_COUNT(envelope_uses));
}

static void restate(struct ftr_thread *thread, const struct ftr_handle *record)
{
    /* A copy, since another thread may complete the request and use its record again. */
    struct ftr_mpi_request request;
    memcpy(&request, record, sizeof request);
    if (!request.function || request.value == ftr_mpi_request_null || !request.maker ||
        request.base.name != record->name)
        return;
    struct ftr_event event = ftr_event_begin(thread, "request");
    ftr_put_key_word(thread, "name", &ftr_mpi_type_request, request.base.name);
    ftr_put_key_string(thread, "roles", request.function->roles);
    ftr_put_key_word(thread, "made_by", FTR_TYPE(UINT), request.base.made_by);
    ftr_put_key_word(thread, "made_at", FTR_TYPE(SITE), request.base.site);
    ftr_put_key_word(thread, "active", FTR_TYPE(BOOL), request.posted_by != 0);
    if (request.posted_by) {
        ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), request.posted_by);
        ftr_put_key_word(thread, "at", FTR_TYPE(SITE), request.posted_at);
        ftr_put_key_word(thread, "since", FTR_TYPE(TIME), request.since);
    }
    if (request.traits & FTR_MPI_PERSISTENT)
        ftr_put_key_word(thread, "starts", FTR_TYPE(UINT), request.starts);
    put_envelope(thread, &request.base);
    put_uses(thread, &request, request.function, other_uses, FTR_COUNT(other_uses));
    ftr_event_end(thread, event);
}

static uint64_t count_untracked(const struct ftr_handle *record)
{
    const struct ftr_mpi_request *request = (const struct ftr_mpi_request *)record;
    return request->traits & FTR_MPI_UNTRACKED ? request->untracked : 0;
}

struct ftr_factory ftr_mpi_requests = {.type = &ftr_mpi_type_request,
                                       .record_size = sizeof(struct ftr_mpi_request),
                                       .restate = restate,
                                       .count_untracked = count_untracked};

static bool is_pending(const struct ftr_handle *record)
{
    return ((const struct ftr_mpi_request *)record)->posted_by;
}

void ftr_mpi_requests_start(void)
{
    ftr_mpi_request_null = MPI_REQUEST_NULL;
    ftr_report_pending_from(&ftr_mpi_requests, is_pending, put_envelope);
}

static bool is_leaked(const struct ftr_handle *record)
{
    const struct ftr_mpi_request *request = (const struct ftr_mpi_request *)record;
    return request->posted_by || request->traits & FTR_MPI_PERSISTENT;
}

void ftr_mpi_report_request_leaks(struct ftr_thread *thread)
{
    ftr_handles_report_leaks(thread, &ftr_mpi_requests, is_leaked);
}
