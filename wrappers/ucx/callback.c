#include "ucx/callback.h"

#include <stdatomic.h>
#include <string.h>

enum {
    SLOT_BITS = 8,
    SLOTS = 1 << SLOT_BITS,
    MAX_PROBES = 32,
};

static struct slot {
    void *_Atomic callback;
    _Atomic ftr_any_function wrapper;
} slots[SLOTS];

/* No callback has more than six arguments, and all are integers or pointers. */
#define PARAMETERS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f

#define DEFINE(number)                                                                             \
    static uintptr_t trampoline_##number(PARAMETERS)                                               \
    {                                                                                              \
        struct ftr_target target = {(ftr_any_function)slots[number].callback, 0, FTR_CALLER(0)};   \
        return ((uintptr_t(*)(struct ftr_target *, PARAMETERS))slots[number].wrapper)(             \
            &target, a, b, c, d, e, f);                                                            \
    }
#define POINT_TO(number) trampoline_##number,

/* The numbers are octal. */
#define EACH_OF_8(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH_OF_32(X, a, b, c, d) EACH_OF_8(X, a) EACH_OF_8(X, b) EACH_OF_8(X, c) EACH_OF_8(X, d)
#define EACH_OF_64(X, n) EACH_OF_32(X, n##0, n##1, n##2, n##3) EACH_OF_32(X, n##4, n##5, n##6, n##7)
#define EACH_SLOT(X) EACH_OF_64(X, 00) EACH_OF_64(X, 01) EACH_OF_64(X, 02) EACH_OF_64(X, 03)

EACH_SLOT(DEFINE)
static uintptr_t (*const trampolines[SLOTS])(PARAMETERS) = {EACH_SLOT(POINT_TO)};

void *ftr_ucx_intercept_cb(void *callback, ftr_any_function wrapper)
{
    size_t first = (uintptr_t)callback * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS);
    for (size_t i = first; callback && i < first + MAX_PROBES; i++) {
        struct slot *slot = &slots[i % SLOTS];
        void *known = slot->callback;
        if (FTR_UNLIKELY(!known) &&
            atomic_compare_exchange_strong(&slot->callback, &known, callback)) {
            slot->wrapper = wrapper;
            known = callback;
        }
        if (known == callback && slot->wrapper == wrapper)
            return (void *)trampolines[i % SLOTS];
    }
    return callback;
}

/* A program's struct is as long as its headers made it. So the members that later versions added
 * are read only if the mask has their bit. */
#define COPY_IF(mask, bit, to, from, member)                                                       \
    if ((mask) >> (bit)&1)                                                                         \
    (to)->member = (from)->member

const struct ftr_request_param *ftr_ucx_copy_request_param(const struct ftr_request_param *param,
                                                           struct ftr_request_param *copy,
                                                           ftr_any_function wrapper)
{
    uint32_t mask = param->op_attr_mask;
    if (mask & ~(FTR_PARAM_KNOWN | FTR_PARAM_FLAGS))
        return param;
    /* UCX may pass user_data on although the mask lacks it. */
    memcpy(copy, param, offsetof(struct ftr_request_param, memory_type));
    if (mask & FTR_PARAM_KNOWN & ~0x3f) {
        COPY_IF(mask, 6, copy, param, memory_type);
        COPY_IF(mask, 7, copy, param, recv_info);
        COPY_IF(mask, 8, copy, param, memh);
        COPY_IF(mask, 9, copy, param, remote_datatype);
        COPY_IF(mask, 10, copy, param, remote);
        COPY_IF(mask, 11, copy, param, remote_count);
    }
    copy->cb = ftr_ucx_intercept_cb(param->cb, wrapper);
    return copy;
}

struct ftr_ucp_ep_params *ftr_ucx_intercept_ucp_ep_params(struct ftr_ucp_ep_params *params,
                                                          struct ftr_ucp_ep_params *copy,
                                                          ftr_any_function wrapper)
{
    uint64_t mask = params ? params->field_mask : 0;
    if (!(mask & UCP_EP_PARAM_FIELD_ERR_HANDLER) || mask >= UCP_EP_PARAM_FIELD_LOCAL_SOCK_ADDR << 1)
        return params;
    *copy = (struct ftr_ucp_ep_params){0};
    memcpy(copy, params, offsetof(struct ftr_ucp_ep_params, name));
    COPY_IF(mask, 7, copy, params, name);
    COPY_IF(mask, 8, copy, params, local_sockaddr);
    copy->err_handler.cb = ftr_ucx_intercept_cb(params->err_handler.cb, wrapper);
    return copy;
}

struct ftr_ucp_am_handler_param *
ftr_ucx_intercept_ucp_am_handler_param(struct ftr_ucp_am_handler_param *param,
                                       struct ftr_ucp_am_handler_param *copy,
                                       ftr_any_function wrapper)
{
    uint64_t mask = param ? param->field_mask : 0;
    if (!(mask & UCP_AM_HANDLER_PARAM_FIELD_CB) || mask >= UCP_AM_HANDLER_PARAM_FIELD_ARG << 1)
        return param;
    *copy = *param;
    copy->cb = ftr_ucx_intercept_cb(param->cb, wrapper);
    return copy;
}

struct ftr_ucp_listener_params *
ftr_ucx_intercept_ucp_listener_params(struct ftr_ucp_listener_params *params,
                                      struct ftr_ucp_listener_params *copy,
                                      ftr_any_function accepted, ftr_any_function requested)
{
    if (!params || params->field_mask >= UCP_LISTENER_PARAM_FIELD_CONN_HANDLER << 1)
        return params;
    *copy = *params;
    if (params->field_mask & UCP_LISTENER_PARAM_FIELD_ACCEPT_HANDLER)
        copy->accept_handler.cb = ftr_ucx_intercept_cb(params->accept_handler.cb, accepted);
    if (params->field_mask & UCP_LISTENER_PARAM_FIELD_CONN_HANDLER)
        copy->conn_handler.cb = ftr_ucx_intercept_cb(params->conn_handler.cb, requested);
    return copy;
}
