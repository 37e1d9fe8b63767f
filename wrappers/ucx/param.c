/* A map would store its keys with every transfer. So each mask that the program uses gets a struct
 * type of its own, which the journal defines once. */
#include "ucx/param.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

_Static_assert(offsetof(struct ftr_request_param, memh) == offsetof(ucp_request_param_t, memh),
               "ucp_request_param_t has changed");

#define MEMBER(name, type)                                                                         \
    {                                                                                              \
#name, type, offsetof(struct ftr_request_param, name),                                     \
            sizeof((struct ftr_request_param){0}.name)                                             \
    }

/* In the order of their bits. The last stands for the mask's own flags. */
static const struct member {
    const char *name;
    struct ftr_type *type;
    uint8_t offset, size;
} members[FTR_PARAM_FIELDS + 1] = {
    MEMBER(request, FTR_TYPE(HEX)),
    MEMBER(cb, FTR_TYPE(HEX)),
    MEMBER(user_data, FTR_TYPE(HEX)),
    MEMBER(datatype, FTR_TYPE(HEX)),
    MEMBER(flags, FTR_TYPE(HEX)),
    MEMBER(reply_buffer, FTR_TYPE(HEX)),
    MEMBER(memory_type, &ftr_ucx_memory_type),
    MEMBER(recv_info, FTR_TYPE(HEX)),
    MEMBER(memh, &ftr_ucx_ucp_mem),
    MEMBER(remote_datatype, FTR_TYPE(HEX)),
    MEMBER(remote, FTR_TYPE(HEX)),
    MEMBER(remote_count, FTR_TYPE(UINT)),
    MEMBER(op_attr_mask, &ftr_ucx_op_attr),
};

struct shape {
    struct ftr_type type;
    struct ftr_field fields[FTR_COUNT(members)];
};

static struct shape *_Atomic shapes[1 << FTR_COUNT(members)];

__attribute__((cold)) static struct shape *add_shape(unsigned present)
{
    int saved_errno = errno;
    struct shape *shape = calloc(1, sizeof *shape), *other = NULL;
    errno = saved_errno;
    if (!shape)
        return NULL;
    shape->type = (struct ftr_type){
        .name = "ucp_request_param", .class = FTR_CLASS_STRUCT, .fields = shape->fields};
    for (unsigned bit = 0; bit < FTR_COUNT(members); bit++)
        if (present >> bit & 1)
            shape->fields[shape->type.field_count++] =
                (struct ftr_field){.name = members[bit].name, .type = members[bit].type};
    if (atomic_compare_exchange_strong(&shapes[present], &other, shape))
        return shape;
    free(shape);
    return other;
}

FTR_INLINE uint64_t word_of(const struct ftr_request_param *param, const struct member *member)
{
    const void *at = (const char *)param + member->offset;
    if (member->size == sizeof(uint32_t))
        return member->offset ? *(const uint32_t *)at : param->op_attr_mask & ~FTR_PARAM_KNOWN;
    if (FTR_UNLIKELY(member->type == &ftr_ucx_ucp_mem))
        return ftr_object_name(&ftr_factories[FTR_KIND_ucp_mem], (uintptr_t)param->memh);
    uint64_t word;
    __builtin_memcpy(&word, at, sizeof word);
    return word;
}

void ftr_ucx_put_request_param(struct ftr_thread *thread, const struct ftr_request_param *param)
{
    uint32_t mask = param ? param->op_attr_mask : 0;
    unsigned present = (mask & FTR_PARAM_KNOWN) | (mask > FTR_PARAM_KNOWN) << FTR_PARAM_FIELDS;
    if (!present) {
        ftr_put_map(thread);
        return ftr_put_end(thread);
    }
    struct shape *shape = shapes[present];
    if (FTR_UNLIKELY(!shape) && !(shape = add_shape(present)))
        return ftr_put_null(thread);
    uint64_t words[FTR_COUNT(members)], *word = words;
    for (; present; present &= present - 1)
        *word++ = word_of(param, &members[__builtin_ctz(present)]);
    ftr_put_struct(thread, &shape->type, words);
}
