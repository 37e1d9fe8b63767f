#include "mpi_defaults.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *recall(struct mpi_rank *rank, const char *handle, const char *what,
                          const char *otherwise)
{
    const char *key = text_of("%s %s", handle, what);
    return ftr_intmap_get(&rank->notes, ftr_hash(0, key, strlen(key))) ?: otherwise;
}

static void remember(struct mpi_rank *rank, const char *handle, const char *what, const char *value)
{
    const char *key = text_of("%s %s", handle, what);
    ftr_intmap_put(&rank->notes, ftr_hash(0, key, strlen(key)), (void *)value);
}

static long number(const char *text)
{
    return strtol(text, NULL, 0);
}

static const char *append(const char *list, const char *element)
{
    return text_of("%s %s", list, element);
}

const char *mpi_predefined_handles(void)
{
    static const struct {
        const char *name;
        int size;
    } types[] = {
        {"MPI_BYTE", 1}, {"MPI_CHAR", 1}, {"MPI_INT", 4}, {"MPI_FLOAT", 4}, {"MPI_DOUBLE", 8}};
    const char *script = "handle name=MPI_COMM_WORLD";
    for (size_t index = 0; index < FTR_COUNT(types); index++)
        script = text_of("%s; handle name=%s size=%d signature=[(type=%s count=1)]", script,
                         types[index].name, types[index].size, types[index].name);
    return script;
}

/* Rewrites a list of world ranks as the runs that a `handle` event has, and adds its size. */
static void complete_members(const struct mpi_rank *rank, struct words *event, const char *key,
                             const char *size_key)
{
    for (size_t index = 1; index < event->count; index++) {
        if (strcmp(key_of(event->all[index]), key) != 0)
            continue;
        struct words members = split_inside(value_of(event->all[index]));
        const char *runs = "";
        for (size_t member = 0; member < members.count; member++) {
            runs = append(runs, text_of("(first=%s count=1 stride=1)", members.all[member]));
            if (number(members.all[member]) == rank->rank)
                set_default(event, "own_rank", text_of("%zu", member));
        }
        event->all[index] = text_of("%s=[%s]", key, runs);
        set_default(event, size_key, text_of("%zu", members.count));
    }
}

void mpi_complete_handle(struct mpi_rank *rank, struct words *event)
{
    const char *name = lookup(event, "name", ""), *size = lookup(event, "size", "0");
    if (lookup(event, "signature", NULL)) {
        remember(rank, name, "size", size);
        set_default(event, "lb", "0");
        set_default(event, "true_lb", "0");
        set_default(event, "extent", size);
        set_default(event, "true_extent", size);
        set_default(event, "contiguous", "true");
        set_default(event, "repeat", "1");
    } else if (strcasestr(name, "comm") || strstr(name, "win") || strstr(name, "file") ||
               strstr(name, "group")) {
        set_default(event, "identity", text_of("%u", (unsigned)ftr_hash(0, name, strlen(name))));
        complete_members(rank, event, "members", "size");
        if (!lookup(event, "members", NULL)) {
            set_default(event, "members",
                        text_of("[(first=0 count=%d stride=1)]", rank->world_size));
            set_default(event, "own_rank", text_of("%d", rank->rank));
            set_default(event, "size", text_of("%d", rank->world_size));
        }
        complete_members(rank, event, "remote_members", "remote_size");
    }
}

static const char *used_as(const struct call *call, const char *use)
{
    const struct ftr_field *field = ftr_field_used_as(call->function, use);
    return field ? field_value(call, field) : NULL;
}

static void fill(struct call *call, const char *use, const char *value)
{
    const struct ftr_field *field = ftr_field_used_as(call->function, use);
    if (field && !field_value(call, field))
        set_default(&call->words, field->name, value);
}

static bool has_role(const struct call *call, const char *role)
{
    return ftr_has_word(call->function->roles, role);
}

/* `side` is "send" or "recv". Each call has buffers of its own. Returns the side's bytes. */
static long complete_side(struct mpi_rank *rank, struct call *call, const char *side)
{
    const char *count = text_of("%s_count", side), *type = text_of("%s_type", side);
    const char *bytes = text_of("%s_bytes", side);
    fill(call, text_of("%s_buffer", side),
         text_of("%" PRIu64, (2 * call->id + (*side == 's')) << 32));
    fill(call, text_of("%s_tag", side), "0");
    fill(call, count, "1");
    fill(call, type, "MPI_INT");
    if (used_as(call, count) && used_as(call, type))
        fill(call, bytes,
             text_of("%ld", number(used_as(call, count)) *
                                number(recall(rank, used_as(call, type), "size", "0"))));
    return number(used_as(call, bytes) ?: "0");
}

static struct words requests_of(const struct call *call)
{
    if (used_as(call, "requests"))
        return split_inside(used_as(call, "requests"));
    return split(used_as(call, "request") ?: "", ' ');
}

void mpi_complete_entry(struct mpi_rank *rank, struct call *call)
{
    fill(call, "comm", "MPI_COMM_WORLD");
    fill(call, "root", "0");
    fill(call, "op", "MPI_SUM");
    /* The one buffer is sent or received. The root is taken for a rank of the world. */
    if (has_role(call, "broadcast"))
        fill(call, number(used_as(call, "root")) == rank->rank ? "recv_bytes" : "send_bytes", "0");
    long sent = complete_side(rank, call, "send"), room = complete_side(rank, call, "recv");
    if (!has_role(call, "persistent") &&
        !(has_role(call, "receive") && has_role(call, "nonblocking")))
        fill(call, "bytes", text_of("%ld", sent + room));
    const char *object = used_as(call, "comm") ?: used_as(call, "win") ?: used_as(call, "file");
    if (object && ftr_field_used_as(call->function, "sequence")) {
        fill(call, "sequence", text_of("%ld", number(recall(rank, object, "sequence", "0")) + 1));
        remember(rank, object, "sequence", used_as(call, "sequence"));
    }
    struct words requests = requests_of(call);
    const char *awaits = "";
    for (size_t index = 0; index < requests.count; index++)
        awaits = append(awaits, recall(rank, requests.all[index], "posted by", "0"));
    fill(call, "awaits", text_of(used_as(call, "requests") ? "[%s]" : "%s", awaits));
}

/* A receive gets all that it has room for. Only the script can say what a wildcard matched. */
static const char *status_of(const struct call *call)
{
    const char *source = used_as(call, "source"), *tag = used_as(call, "recv_tag");
    return text_of("(source=%s tag=%s bytes=%s error=0 cancelled=false)",
                   source && !strstr(source, "ANY") ? source : "null",
                   tag && !strstr(tag, "ANY") ? tag : "null",
                   source ? used_as(call, "recv_bytes") ?: "null" : "null");
}

static void complete_requests(struct mpi_rank *rank, struct call *call)
{
    struct words requests = requests_of(call), chosen = requests;
    fill(call, "index", "0");
    fill(call, "indices", "[0]");
    if (has_role(call, "any") || has_role(call, "some")) {
        chosen = split_inside(used_as(call, "indices") ?: text_of("[%s]", used_as(call, "index")));
        for (size_t index = 0; index < chosen.count; index++)
            chosen.all[index] = requests.all[number(chosen.all[index])];
    }
    const char *statuses = "", *completes = "";
    for (size_t index = 0; index < chosen.count; index++) {
        const char *name = chosen.all[index], *poster = recall(rank, name, "posted by", "0");
        statuses = append(statuses, number(poster) ? recall(rank, name, "status", NULL)
                                                   : "(null null null null null)");
        completes = number(poster) ? append(completes, poster) : completes;
        if (!has_role(call, "peek"))
            remember(rank, name, "posted by", "0");
    }
    fill(call, "status", statuses + !!*statuses);
    fill(call, "statuses", text_of("[%s]", statuses));
    fill(call, "completes", *completes ? text_of("[%s]", completes) : "null");
}

void mpi_complete_exit(struct mpi_rank *rank, struct call *call)
{
    fill(call, "flag", "true");
    if (ftr_field_used_as(call->function, "awaits"))
        complete_requests(rank, call);
    fill(call, "status", status_of(call));
    struct words requests = requests_of(call);
    for (size_t index = 0; index < requests.count; index++) {
        if (has_role(call, "nonblocking") || has_role(call, "persistent"))
            remember(rank, requests.all[index], "status", status_of(call));
        if (has_role(call, "nonblocking") || has_role(call, "start"))
            remember(rank, requests.all[index], "posted by", text_of("%" PRIu64, call->id));
    }
}
