#include "mpi/objects/datatype.h"

#include <stdlib.h>

enum {
    MAX_RUNS = 128
};

static const struct {
    const char *name, *first, *second;
} pairs[] = {
    {"MPI_FLOAT_INT", "MPI_FLOAT", "MPI_INT"},
    {"MPI_DOUBLE_INT", "MPI_DOUBLE", "MPI_INT"},
    {"MPI_LONG_INT", "MPI_LONG", "MPI_INT"},
    {"MPI_2INT", "MPI_INT", "MPI_INT"},
    {"MPI_SHORT_INT", "MPI_SHORT", "MPI_INT"},
    {"MPI_LONG_DOUBLE_INT", "MPI_LONG_DOUBLE", "MPI_INT"},
    {"MPI_2REAL", "MPI_REAL", "MPI_REAL"},
    {"MPI_2DOUBLE_PRECISION", "MPI_DOUBLE_PRECISION", "MPI_DOUBLE_PRECISION"},
    {"MPI_2INTEGER", "MPI_INTEGER", "MPI_INTEGER"},
    {"MPI_2COMPLEX", "MPI_COMPLEX", "MPI_COMPLEX"},
    {"MPI_2DOUBLE_COMPLEX", "MPI_DOUBLE_COMPLEX", "MPI_DOUBLE_COMPLEX"},
};

static struct ftr_mpi_signature copy_of(const struct ftr_mpi_signature *signature)
{
    struct ftr_mpi_signature copy = *signature;
    size_t bytes = signature->run_count * sizeof *copy.runs;
    copy.runs = bytes ? malloc(bytes) : NULL;
    if (copy.runs)
        memcpy(copy.runs, signature->runs, bytes);
    return copy.runs || !bytes ? copy : (struct ftr_mpi_signature){0};
}

/* `draft` has room for MAX_RUNS. */
static void append_run(struct ftr_mpi_signature *draft, uint64_t type, uint64_t count)
{
    if (draft->cut)
        return;
    if (draft->run_count && draft->runs[draft->run_count - 1].type == type)
        draft->runs[draft->run_count - 1].count += count;
    else if (draft->run_count < MAX_RUNS)
        draft->runs[draft->run_count++] = (struct ftr_mpi_signature_run){type, count};
    else
        draft->cut = true;
}

static uint64_t passes_of(const struct ftr_mpi_datatype *type)
{
    return type->signature.cut || !type->signature.bytes
               ? 1
               : (uint64_t)(type->size / type->signature.bytes);
}

static void append_block(struct ftr_mpi_signature *draft, const struct ftr_mpi_datatype *type,
                         uint64_t length)
{
    const struct ftr_mpi_signature *part = &type->signature;
    uint64_t passes = passes_of(type) * length;
    if (part->run_count == 1) {
        append_run(draft, part->runs[0].type, part->runs[0].count * passes);
        return;
    }
    for (; part->run_count && passes && !draft->cut; passes--) {
        for (size_t i = 0; i < part->run_count; i++)
            append_run(draft, part->runs[i].type, part->runs[i].count);
        draft->cut |= part->cut;
    }
}

void ftr_mpi_datatype_repeat(struct ftr_mpi_datatype *type, const struct ftr_mpi_datatype *old)
{
    type->signature = copy_of(&old->signature);
    if (!type->signature.bytes)
        type->signature.bytes = old->size;
}

static const struct ftr_mpi_datatype *record_of(struct ftr_thread *thread, MPI_Datatype type)
{
    return (struct ftr_mpi_datatype *)ftr_mpi_find(thread, &ftr_mpi_kind_datatype, (uintptr_t)type);
}

void ftr_mpi_datatype_join(struct ftr_thread *thread, struct ftr_mpi_datatype *type,
                           struct ftr_mpi_ints lengths, const MPI_Datatype *types)
{
    struct ftr_mpi_signature_run runs[MAX_RUNS];
    struct ftr_mpi_signature draft = {.runs = runs, .known = true};
    const struct ftr_mpi_datatype *first = NULL;
    bool uniform = true;
    for (int64_t i = 0; i < lengths.count; i++) {
        int64_t length = ftr_mpi_int_at(lengths, i);
        if (length <= 0)
            continue;
        const struct ftr_mpi_datatype *part = record_of(thread, types[i]);
        if (!part->signature.known)
            return;
        if (!part->size)
            continue;
        first = first ? first : part;
        uniform &= part == first;
        append_block(&draft, part, (uint64_t)length);
    }
    if (first && uniform)
        ftr_mpi_datatype_repeat(type, first);
    else
        type->signature = copy_of(&draft);
}

static void append_named(struct ftr_mpi_signature *draft, const char *name)
{
    uint64_t word;
    if (ftr_constant_value(&ftr_mpi_type_datatype, name, &word))
        append_run(draft, word, 1);
}

static struct ftr_mpi_signature predefined_signature(uint64_t word)
{
    struct ftr_mpi_signature_run runs[2];
    struct ftr_mpi_signature draft = {.runs = runs, .known = true};
    const char *name = ftr_constant_name(&ftr_mpi_type_datatype, word);
    for (size_t i = 0; i < FTR_COUNT(pairs); i++) {
        if (strcmp(name, pairs[i].name) == 0) {
            append_named(&draft, pairs[i].first);
            append_named(&draft, pairs[i].second);
            return copy_of(&draft);
        }
    }
    append_run(&draft, word, 1);
    return copy_of(&draft);
}

static void learn(struct ftr_mpi_handle *handle)
{
    struct ftr_mpi_datatype *type = (struct ftr_mpi_datatype *)handle;
    struct ftr_mpi_signature *signature = &type->signature;
    MPI_Datatype real = (MPI_Datatype)handle->base.key;
    if (PMPI(Type_size_x)(real, &type->size) != MPI_SUCCESS || type->size < 0)
        return;
    PMPI(Type_get_extent_x)(real, &type->lb, &type->extent);
    PMPI(Type_get_true_extent_x)(real, &type->true_lb, &type->true_extent);

    if (!type->size) {
        free(signature->runs);
        *signature = (struct ftr_mpi_signature){.known = true};
    } else if (!ftr_mpi_is_freeable(handle)) {
        *signature = predefined_signature(handle->base.name);
    } else if (signature->run_count == 1) {
        signature->runs[0].count *= passes_of(type);
        signature->bytes = 0;
    }
    atomic_thread_fence(memory_order_release);
    handle->known = true;
}

static void describe(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    const struct ftr_mpi_datatype *type = (const struct ftr_mpi_datatype *)handle;
    const struct ftr_mpi_signature *signature = &type->signature;
    if (!handle->known)
        return;
    ftr_put_key_int(thread, "size", type->size);
    ftr_put_key_int(thread, "lb", type->lb);
    ftr_put_key_int(thread, "extent", type->extent);
    ftr_put_key_int(thread, "true_lb", type->true_lb);
    ftr_put_key_int(thread, "true_extent", type->true_extent);
    ftr_put_key_word(thread, "contiguous", FTR_TYPE(BOOL), type->size == type->true_extent);
    if (!signature->known)
        return;
    ftr_put_key(thread, "signature");
    ftr_put_array(thread, &ftr_mpi_type_elements, signature->run_count);
    for (size_t i = 0; i < signature->run_count; i++) {
        ftr_put_element(thread, signature->runs[i].type);
        ftr_put_element(thread, signature->runs[i].count);
    }
    ftr_put_key_word(thread, "repeat", FTR_TYPE(UINT), passes_of(type));
    if (signature->cut)
        ftr_put_key_word(thread, "signature_cut", FTR_TYPE(BOOL), true);
}

static void dispose(struct ftr_mpi_handle *handle)
{
    free(((struct ftr_mpi_datatype *)handle)->signature.runs);
}

FTR_MPI_KIND(datatype, .learn = learn, .describe = describe, .dispose = dispose,
             .describes_predefined = true);

uint64_t ftr_mpi_bytes_of_each(struct ftr_thread *thread, struct ftr_mpi_ints counts,
                               const MPI_Datatype *types)
{
    if (!ftr_mpi_is_array(types, counts.count))
        return FTR_ABSENT;
    uint64_t total = 0;
    for (int64_t i = 0; i < counts.count; i++) {
        uint64_t bytes = ftr_mpi_bytes(ftr_mpi_int_at(counts, i), record_of(thread, types[i]));
        if (bytes == FTR_ABSENT)
            return FTR_ABSENT;
        total += bytes;
    }
    return total;
}

struct ftr_mpi_envelope ftr_mpi_envelope(MPI_Datatype type)
{
    struct ftr_mpi_envelope sizes = {0};
    int integers = 0, addresses = 0, datatypes = 0, combiner;

    /* The small form refuses a datatype that a large constructor made. */
    ftr_real_MPI_Type_get_envelope_c large = PMPI(Type_get_envelope_c);
    if (large) {
        large(type, &sizes.integers, &sizes.addresses, &sizes.large_counts, &sizes.datatypes,
              &combiner);
        return sizes;
    }
    PMPI(Type_get_envelope)(type, &integers, &addresses, &datatypes, &combiner);
    return (struct ftr_mpi_envelope){integers, addresses, 0, datatypes};
}
