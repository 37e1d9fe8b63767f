/* The parameters of an operation: ucp_request_param_t. */
#pragma once

#include "ucx/types.h"

/* As in UCX 1.22. A program that was built for an older one passes less of it. */
struct ftr_request_param {
    uint32_t op_attr_mask, flags;
    void *request, *cb;
    uint64_t datatype;
    void *user_data, *reply_buffer;
    int memory_type;
    void *recv_info, *memh;
    uint64_t remote_datatype;
    const void *remote;
    size_t remote_count;
};

enum {
    FTR_PARAM_FIELDS = 12, /* the low bits of op_attr_mask; the flags begin at bit 16 */
    FTR_PARAM_KNOWN = (1 << FTR_PARAM_FIELDS) - 1,
    FTR_PARAM_FLAGS = ~0xffff,
};

/* Puts just the members that the mask names. Keeps errno. */
void ftr_ucx_put_request_param(struct ftr_thread *thread, const struct ftr_request_param *param);

FTR_INLINE uint64_t ftr_ucx_datatype_in(const struct ftr_request_param *param)
{
    return param && param->op_attr_mask & UCP_OP_ATTR_FIELD_DATATYPE ? param->datatype
                                                                     : ucp_dt_make_contig(1);
}

/* FTR_ABSENT for a datatype whose size only the program knows. */
FTR_INLINE uint64_t ftr_ucx_bytes(const void *buffer, size_t count, uint64_t datatype)
{
    if (FTR_LIKELY((datatype & UCP_DATATYPE_CLASS_MASK) == UCP_DATATYPE_CONTIG))
        return count * (datatype >> UCP_DATATYPE_SHIFT);
    if (datatype != UCP_DATATYPE_IOV || !buffer)
        return FTR_ABSENT;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += ((const ucp_dt_iov_t *)buffer)[i].length;
    return sum;
}
