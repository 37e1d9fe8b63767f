/* Sleeps on an event queue, until another thread sees the file `go` and writes an event. */
#include <pthread.h>
#include <rdma/fabric.h>
#include <rdma/fi_eq.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void *wake(void *queue)
{
    while (access("go", F_OK) != 0)
        usleep(10000);
    fi_eq_write(queue, FI_NOTIFY, &(struct fi_eq_entry){0}, sizeof(struct fi_eq_entry), 0);
    return NULL;
}

int main(void)
{
    struct fi_info *hints = fi_allocinfo(), *info;
    struct fid_fabric *fabric;
    struct fid_eq *queue;
    struct fi_eq_attr attributes = {.wait_obj = FI_WAIT_UNSPEC, .flags = FI_WRITE};
    hints->fabric_attr->prov_name = strdup("tcp");
    hints->ep_attr->type = FI_EP_MSG;
    if (fi_getinfo(FI_VERSION(1, 9), "127.0.0.1", NULL, FI_SOURCE, hints, &info) ||
        fi_fabric(info->fabric_attr, &fabric, NULL) ||
        fi_eq_open(fabric, &attributes, &queue, NULL))
        return 1;
    pthread_t thread;
    pthread_create(&thread, NULL, wake, queue);
    uint32_t event;
    struct fi_eq_entry entry;
    ssize_t size = fi_eq_sread(queue, &event, &entry, sizeof entry, -1, 0);
    puts(size > 0 ? "woken by its own event" : "interrupted");
    return pthread_join(thread, NULL);
}
