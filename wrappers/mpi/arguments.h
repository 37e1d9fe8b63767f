/* Captures the arguments that are not one word. A NULL pointer or a negative length gives null. */
#pragma once

#include "mpi/objects/handles.h"
#include <string.h>

FTR_INLINE uint64_t ftr_mpi_real_word(double value)
{
    uint64_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

/* An array of int, MPI_Aint or MPI_Count. */
struct ftr_mpi_ints {
    const void *at;
    size_t width;
    int64_t count;
};

#define FTR_MPI_INTS(array, count) ((struct ftr_mpi_ints){(array), sizeof *(array), (count)})

FTR_INLINE bool ftr_mpi_is_array(const void *at, int64_t count)
{
    return count == 0 || (count > 0 && at);
}

/* These give -1 for what cannot be known, and pass it on. */
int64_t ftr_mpi_int_at(struct ftr_mpi_ints ints, int64_t index);
int64_t ftr_mpi_total(struct ftr_mpi_ints ints);
int64_t ftr_mpi_times(int64_t count, int64_t factor);

void ftr_mpi_put_ints(struct ftr_thread *thread, struct ftr_type *type, struct ftr_mpi_ints ints);
void ftr_mpi_put_weights(struct ftr_thread *thread, const int *weights, int64_t count);
void ftr_mpi_put_ranges(struct ftr_thread *thread, const int *triples, int64_t count);
void ftr_mpi_put_logical(struct ftr_thread *thread, const void *bytes, int size);

/* `capacity` is that of the program's buffer; MPI leaves one of 0 untouched. */
void ftr_mpi_put_string(struct ftr_thread *thread, const char *string, int64_t capacity);
void ftr_mpi_put_hint(struct ftr_thread *thread, const char *value, const char *key,
                      int64_t capacity);
void ftr_mpi_put_strings(struct ftr_thread *thread, char *const *strings, int64_t count);
void ftr_mpi_put_argv(struct ftr_thread *thread, char *const *argv); /* ended by NULL */
void ftr_mpi_put_argvs(struct ftr_thread *thread, char **const *argvs, int64_t count);

/* For the kinds that can be in an array: datatypes and infos. */
void ftr_mpi_put_handles(const struct ftr_wrapped *call, struct ftr_mpi_kind *kind,
                         const void *handles, int64_t count, enum ftr_mpi_origin origin);

/* How many entries a category of MPI_T has. */
struct ftr_mpi_category {
    int cvars, pvars, events, categories;
};

struct ftr_mpi_category ftr_mpi_category(int index);
