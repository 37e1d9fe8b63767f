/* Puts the values that are more than a word or a struct of the tables. */
#pragma once

#include "ucx/types.h"
#include <string.h>

enum {
    FTR_UCX_ADDRESS_TEXT = 64
};

/* ucp_transport_entry_t, which 1.13 lacks. */
struct ftr_transport_entry {
    const char *transport_name, *device_name;
};

/* Writes "127.0.0.1:4711" or "[::1]:4711". False for an address of any other family. */
bool ftr_ucx_socket_text(char text[FTR_UCX_ADDRESS_TEXT], const void *address, size_t size);

void ftr_ucx_put_socket(struct ftr_thread *thread, const void *address, size_t size);
void ftr_ucx_put_hidden(struct ftr_thread *thread, const void *secret);
void ftr_ucx_put_setting(struct ftr_thread *thread, const char *name, const char *value);
void ftr_ucx_put_cpus(struct ftr_thread *thread, const ucs_cpu_set_t *cpus);
void ftr_ucx_put_tag_info(struct ftr_thread *thread, const ucp_tag_recv_info_t *info);
void ftr_ucx_put_poll_eps(struct ftr_thread *thread, const ucp_stream_poll_ep_t *eps,
                          ssize_t count);
void ftr_ucx_put_transport_entries(struct ftr_thread *thread, const void *entries, unsigned count,
                                   size_t entry_size);

static inline uint64_t ftr_ucx_bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}
