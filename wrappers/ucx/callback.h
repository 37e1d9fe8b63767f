/* Lets fitrace see UCX call the program. UCX gets a trampoline in place of each callback, and the
 * trampoline stands for that one function for good. So every argument, user_data included, reaches
 * the program untouched, whatever has become of the trace.
 *
 * Each function returns what to give UCX, which may be `copy`. The program's struct is never
 * written to. It goes to UCX as it is if its mask has a member that fitrace cannot copy, or if the
 * trampolines are used up. None changes errno. */
#pragma once

#include "ucx/param.h"

/* For the wrappers of callbacks, which libucp calls from inside its own functions. */
FTR_UNUSED static const struct ftr_layer ftr_ucx_callback_layer = {NULL, false};

void *ftr_ucx_intercept_cb(void *callback, ftr_any_function wrapper);

const struct ftr_request_param *ftr_ucx_copy_request_param(const struct ftr_request_param *param,
                                                           struct ftr_request_param *copy,
                                                           ftr_any_function wrapper);

FTR_INLINE const struct ftr_request_param *
ftr_ucx_intercept_request_param(const struct ftr_request_param *param,
                                struct ftr_request_param *copy, ftr_any_function wrapper)
{
    bool has_callback = param && param->op_attr_mask & UCP_OP_ATTR_FIELD_CALLBACK;
    return has_callback ? ftr_ucx_copy_request_param(param, copy, wrapper) : param;
}

struct ftr_ucp_ep_params *ftr_ucx_intercept_ucp_ep_params(struct ftr_ucp_ep_params *params,
                                                          struct ftr_ucp_ep_params *copy,
                                                          ftr_any_function wrapper);
struct ftr_ucp_am_handler_param *
ftr_ucx_intercept_ucp_am_handler_param(struct ftr_ucp_am_handler_param *param,
                                       struct ftr_ucp_am_handler_param *copy,
                                       ftr_any_function wrapper);
struct ftr_ucp_listener_params *
ftr_ucx_intercept_ucp_listener_params(struct ftr_ucp_listener_params *params,
                                      struct ftr_ucp_listener_params *copy,
                                      ftr_any_function accepted, ftr_any_function requested);
