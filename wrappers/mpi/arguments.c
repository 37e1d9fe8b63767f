#include "mpi/arguments.h"

#include "record/encoding/values.h"

_Static_assert(sizeof(MPI_Datatype) == sizeof(MPI_Info), "arrays of handles are read alike");

int64_t ftr_mpi_int_at(struct ftr_mpi_ints ints, int64_t index)
{
    if (!ints.at || index < 0 || index >= ints.count)
        return -1;
    return ints.width == sizeof(int) ? ((const int *)ints.at)[index]
                                     : ((const int64_t *)ints.at)[index];
}

int64_t ftr_mpi_total(struct ftr_mpi_ints ints)
{
    int64_t total = ints.count < 0 ? -1 : 0;
    for (int64_t i = 0; i < ints.count; i++) {
        int64_t each = ftr_mpi_int_at(ints, i);
        if (each < 0 || __builtin_add_overflow(total, each, &total))
            return -1;
    }
    return total;
}

int64_t ftr_mpi_times(int64_t count, int64_t factor)
{
    int64_t product;
    return count < 0 || factor < 0 || __builtin_mul_overflow(count, factor, &product) ? -1
                                                                                      : product;
}

/* Puts null in place of an array that cannot be read. */
static bool is_array_or_null(struct ftr_thread *thread, const void *at, int64_t count)
{
    if (ftr_mpi_is_array(at, count))
        return true;
    ftr_put_null(thread);
    return false;
}

void ftr_mpi_put_ints(struct ftr_thread *thread, struct ftr_type *type, struct ftr_mpi_ints ints)
{
    if (!is_array_or_null(thread, ints.at, ints.count))
        return;
    ftr_put_array(thread, type, (size_t)ints.count);
    for (int64_t i = 0; i < ints.count; i++)
        ftr_put_element(thread, (uint64_t)ftr_mpi_int_at(ints, i));
}

void ftr_mpi_put_weights(struct ftr_thread *thread, const int *weights, int64_t count)
{
    if (weights == MPI_UNWEIGHTED)
        ftr_put_name(thread, "MPI_UNWEIGHTED");
    else if (weights == MPI_WEIGHTS_EMPTY)
        ftr_put_name(thread, "MPI_WEIGHTS_EMPTY");
    else
        ftr_mpi_put_ints(thread, FTR_TYPE(INT), FTR_MPI_INTS(weights, count));
}

void ftr_mpi_put_ranges(struct ftr_thread *thread, const int *triples, int64_t count)
{
    if (!is_array_or_null(thread, triples, count))
        return;
    ftr_put_list(thread);
    for (int64_t i = 0; i < count; i++)
        ftr_mpi_put_ints(thread, FTR_TYPE(INT), FTR_MPI_INTS(&triples[3 * i], 3));
    ftr_put_end(thread);
}

void ftr_mpi_put_logical(struct ftr_thread *thread, const void *bytes, int size)
{
    const int widest_logical = 16;
    if (is_array_or_null(thread, bytes, size > 0 && size <= widest_logical ? size : -1))
        ftr_put_bytes(thread, bytes, (size_t)size);
}

static void put_named(struct ftr_thread *thread, const char *name, const char *string,
                      int64_t capacity)
{
    if (!string || capacity <= 0)
        ftr_put_null(thread);
    else
        ftr_put_named_text(thread, name, string,
                           capacity == INT64_MAX ? strlen(string)
                                                 : strnlen(string, (size_t)capacity));
}

void ftr_mpi_put_string(struct ftr_thread *thread, const char *string, int64_t capacity)
{
    put_named(thread, NULL, string, capacity);
}

void ftr_mpi_put_hint(struct ftr_thread *thread, const char *value, const char *key,
                      int64_t capacity)
{
    put_named(thread, key ? key : "", value, capacity);
}

void ftr_mpi_put_strings(struct ftr_thread *thread, char *const *strings, int64_t count)
{
    if (!is_array_or_null(thread, strings, count))
        return;
    ftr_put_list(thread);
    for (int64_t i = 0; i < count && strings[i]; i++)
        ftr_put_named_text(thread, i ? strings[i - 1] : "", strings[i], strlen(strings[i]));
    ftr_put_end(thread);
}

void ftr_mpi_put_argv(struct ftr_thread *thread, char *const *argv)
{
    ftr_mpi_put_strings(thread, argv, INT64_MAX);
}

void ftr_mpi_put_argvs(struct ftr_thread *thread, char **const *argvs, int64_t count)
{
    if (!is_array_or_null(thread, argvs, count))
        return;
    ftr_put_list(thread);
    for (int64_t i = 0; i < count; i++)
        ftr_mpi_put_argv(thread, argvs[i]);
    ftr_put_end(thread);
}

void ftr_mpi_put_handles(const struct ftr_wrapped *call, struct ftr_mpi_kind *kind,
                         const void *handles, int64_t count, enum ftr_mpi_origin origin)
{
    struct ftr_thread *thread = call->thread;
    const MPI_Datatype *values = handles;
    if (!is_array_or_null(thread, handles, count))
        return;

    /* Their events must be written before the array is begun. */
    for (int64_t i = 0; i < count; i++) {
        if (origin == FTR_MPI_SEEN)
            ftr_mpi_find(thread, kind, (uintptr_t)values[i]);
        else
            ftr_mpi_announce(thread, ftr_mpi_made(call, kind, (uintptr_t)values[i], origin));
    }
    ftr_put_array(thread, kind->factory.type, (size_t)count);
    for (int64_t i = 0; i < count; i++) {
        const struct ftr_handle *record = ftr_handle_find(&kind->factory, (uintptr_t)values[i], 0);
        ftr_put_element(thread, record ? record->name : FTR_ABSENT);
    }
}

struct ftr_mpi_category ftr_mpi_category(int index)
{
    struct ftr_mpi_category sizes = {0};
    int no_name = 0, no_text = 0;
    ftr_real_MPI_T_category_get_info get_info = PMPI(T_category_get_info);
    get_info(index, NULL, &no_name, NULL, &no_text, &sizes.cvars, &sizes.pvars, &sizes.categories);
    if (PMPI(T_category_get_num_events))
        PMPI(T_category_get_num_events)(index, &sizes.events);
    return sizes;
}
