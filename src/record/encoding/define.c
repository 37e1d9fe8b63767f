#include "record/encoding/define.h"

#include "base/io.h"
#include "record/encoding/python_line.h"
#include "record/encoding/scratch.h"
#include "record/encoding/stream.h"
#include "record/journal/slots.h"
#include "record/loader/loaded.h"
#include "record/runtime/lock.h"
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A program may make Python code under new names for as long as it runs. */
enum {
    MAX_PYTHON_FILES = 1 << 13,
    MAX_PYTHON_LINES = 1 << 15,
};

/* Something already defined, under the bytes that identify it. */
struct known {
    struct known *next;
    uint32_t kind, number;
    size_t size;
    uint8_t key[];
};

static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
static struct ftr_thread *stream; /* its values are where a definition is put together */
static struct known *known[16384];
static uint32_t counts[FTR_DEFINE_ADDRESSES + 1] = {[FTR_DEFINE_TYPE] = FTR_FIRST_TYPE - 1};

bool ftr_define_start(void)
{
    stream = ftr_thread_new_own();
    if (!stream)
        return false;
    ftr_slots_advance(stream);
    return stream->slot;
}

static bool begin(void)
{
    if (!stream || ftr_tracing == FTR_TRACING_OFF)
        return false;
    ftr_lock(&lock);
    return true;
}

static void append(const uint8_t *bytes, size_t size)
{
    while (size && stream->slot) {
        size_t room = (size_t)(stream->limit + FTR_RECORD_MAX - stream->cursor);
        size_t step = size < room ? size : room;
        ftr_stream_commit(stream, mempcpy(stream->cursor, bytes, step));
        bytes += step;
        size -= step;
        if (size)
            ftr_slots_advance(stream);
    }
}

static void write_definition(enum ftr_definition kind, const void *bytes, size_t size)
{
    uint8_t head[1 + FTR_VARINT_MAX] = {(uint8_t)kind};
    append(head, (size_t)(ftr_varint_put(head + 1, size) - head));
    append(bytes, size);
    /* Later records refer to the definition, so the trace cannot go on without it. */
    if (!stream->slot || stream->values.overflowed)
        ftr_process_stop();
}

static void write_built(enum ftr_definition kind)
{
    write_definition(kind, stream->values.data, stream->values.used);
    stream->values.used = 0;
}

static struct known **bucket_of(enum ftr_definition kind, const void *key, size_t size)
{
    return &known[ftr_hash(kind, key, size) % FTR_COUNT(known)];
}

/* 0 if the key is new. */
static uint32_t number_of(enum ftr_definition kind, const void *key, size_t size)
{
    for (const struct known *each = *bucket_of(kind, key, size); each; each = each->next)
        if (each->kind == kind && each->size == size && memcmp(each->key, key, size) == 0)
            return each->number;
    return 0;
}

/* False if memory ran out. */
static bool remember(enum ftr_definition kind, const void *key, size_t size, uint32_t number)
{
    struct known **bucket = bucket_of(kind, key, size);
    struct known *added = ftr_arena_take(&stream->arena, sizeof *added + size);
    if (added) {
        *added = (struct known){*bucket, kind, number, size};
        memcpy(added->key, key, size);
        *bucket = added;
    }
    return added;
}

/* Sets `number`, to 0 if memory ran out. True if the key is new and needs its definition. */
static bool is_new(enum ftr_definition kind, const void *key, size_t size, uint32_t *number)
{
    if ((*number = number_of(kind, key, size)) || !remember(kind, key, size, counts[kind] + 1))
        return false;
    *number = ++counts[kind];
    return true;
}

static void put_bytes(const void *bytes, size_t size)
{
    ftr_put_number(stream, size);
    ftr_put_encoded(stream, bytes, size);
}

static void put_string(const char *string)
{
    put_bytes(string, string ? strlen(string) : 0);
}

static void put_fields(const struct ftr_field *fields, size_t count)
{
    ftr_put_number(stream, count);
    for (size_t i = 0; i < count; i++) {
        put_string(fields[i].name);
        ftr_put_number(stream, fields[i].type ? fields[i].type->number : 0);
        ftr_put_number(stream, fields[i].flags);
        put_string(fields[i].use);
    }
}

static void write_type(struct ftr_type *type)
{
    if (!type || type->number)
        return;
    ftr_put_number(stream, type->class);
    put_string(type->name);
    ftr_put_number(stream, type->constant_count);
    for (size_t i = 0; i < type->constant_count; i++) {
        put_string(type->constants[i].name);
        ftr_put_number(stream, ftr_zigzag(type->constants[i].value));
    }
    put_fields(type->fields, type->field_count);
    write_built(FTR_DEFINE_TYPE);
    __atomic_store_n(&type->number, ++counts[FTR_DEFINE_TYPE], __ATOMIC_RELEASE);
}

static void define_type(struct ftr_type *type)
{
    for (size_t i = 0; type && i < type->field_count; i++)
        write_type(type->fields[i].type);
    write_type(type);
}

static uint32_t define_function(const struct ftr_function *function)
{
    uint32_t number;
    uintptr_t key = (uintptr_t)function;
    if (is_new(FTR_DEFINE_FUNCTION, &key, sizeof key, &number)) {
        for (size_t i = 0; i < function->field_count; i++)
            define_type(function->fields[i].type);
        put_string(function->name);
        put_string(function->roles);
        ftr_put_number(stream, function->traits);
        put_fields(function->fields, function->field_count);
        write_built(FTR_DEFINE_FUNCTION);
    }
    return number;
}

static uint32_t define_module(const struct ftr_loaded *loaded)
{
    static char path[PATH_MAX];
    uint32_t number;
    uint64_t key = ftr_hash(ftr_hash(0, loaded->build_id, loaded->build_id_size), loaded->name,
                            strlen(loaded->name));
    if (is_new(FTR_DEFINE_MODULE, &key, sizeof key, &number)) {
        /* qemu-user emulates only /proc/self/exe, but that link is gone once the main thread has
         * ended. */
        const char *name = loaded->name[0]                       ? loaded->name
                           : access("/proc/self/exe", F_OK) == 0 ? "/proc/self/exe"
                                                                 : "/proc/thread-self/exe";
        /* An absolute name stays as the library was loaded, with its symbolic links. */
        if (loaded->name[0] != '/' && realpath(name, path))
            name = path;
        struct stat status = {0};
        stat(name, &status);
        put_string(name);
        put_bytes(loaded->build_id, loaded->build_id_size);
        ftr_put_number(stream, (uint64_t)status.st_size);
        ftr_put_number(stream, ftr_file_mtime(&status));
        write_built(FTR_DEFINE_MODULE);
    }
    return number;
}

uint64_t ftr_define_code(const void *address, bool exact)
{
    uint64_t flag = exact ? FTR_CODE_EXACT : 0;
    uint32_t module = 0;
    struct ftr_loaded loaded;
    /* Take the loader's lock before this file's: a constructor may hold the loader's while it makes
     * a traced call. */
    if (address && ftr_loaded_find((const char *)address - !exact, &loaded) && begin()) {
        module = define_module(&loaded);
        ftr_unlock(&lock);
    }
    if (!module || module > UINT16_MAX)
        return FTR_CODE_OFFSET((uintptr_t)address) | flag;
    return (uint64_t)module << FTR_CODE_MODULE_SHIFT | flag | ((uintptr_t)address - loaded.base);
}

/* 0 if it is new and there is no room for it. */
static uint64_t define_python_line(const char *file, const char *function, unsigned line,
                                   bool has_room)
{
    static char path[PATH_MAX];
    uint64_t key = ftr_hash(1, file, strlen(file));
    uint64_t offset = FTR_CODE_OFFSET(ftr_hash(line, function, strlen(function)));
    uint32_t module = number_of(FTR_DEFINE_MODULE, &key, sizeof key), number;
    uint64_t code = (uint64_t)module << FTR_CODE_MODULE_SHIFT | offset;
    if (module && number_of(FTR_DEFINE_LINES, &code, sizeof code))
        return code;
    if (!has_room)
        return 0;
    if (is_new(FTR_DEFINE_MODULE, &key, sizeof key, &module)) {
        put_string(file[0] != '/' && file[0] != '<' && realpath(file, path) ? path : file);
        put_bytes("", 0);
        ftr_put_number(stream, 0);
        ftr_put_number(stream, 0);
        ftr_put_number(stream, true); /* it is Python code */
        write_built(FTR_DEFINE_MODULE);
    }
    code = (uint64_t)module << FTR_CODE_MODULE_SHIFT | offset;
    if (!module || module > UINT16_MAX || !is_new(FTR_DEFINE_LINES, &code, sizeof code, &number))
        return 0;
    ftr_put_number(stream, code);
    ftr_put_number(stream, 1);
    put_string(function);
    put_string(NULL); /* the file is the module */
    ftr_put_number(stream, line);
    write_built(FTR_DEFINE_LINES);
    return code;
}

uint64_t ftr_define_python_line(const char *file, const char *function, unsigned line)
{
    if (!begin())
        return 0;
    bool has_room =
        counts[FTR_DEFINE_MODULE] < MAX_PYTHON_FILES && counts[FTR_DEFINE_LINES] < MAX_PYTHON_LINES;
    uint64_t code = define_python_line(file, function, line, has_room);
    if (!code)
        code = define_python_line("<too many lines>", "", 0, true);
    ftr_unlock(&lock);
    return code;
}

uint32_t ftr_define_site(const struct ftr_function *function, uint64_t at, uint64_t outer,
                         uint32_t path, uint32_t addresses)
{
    uint64_t key[] = {0, at, outer, path, addresses};
    size_t without_addresses = sizeof key - sizeof *key;
    uint32_t number = 0;
    if (!begin())
        return 0;
    key[0] = define_function(function);
    if (key[0] && is_new(FTR_DEFINE_SITE, key, sizeof key, &number)) {
        uint32_t first = number_of(FTR_DEFINE_SITE, key, without_addresses);
        if (!first && addresses)
            remember(FTR_DEFINE_SITE, key, without_addresses, number);
        for (size_t i = 0; i < FTR_COUNT(key); i++)
            ftr_put_number(stream, key[i]);
        ftr_put_number(stream, first);
        write_built(FTR_DEFINE_SITE);
    }
    ftr_unlock(&lock);
    return number;
}

uint32_t ftr_define_addresses(uint64_t key, const void *bytes, size_t size)
{
    uint32_t number;
    if (!begin())
        return 0;
    if (is_new(FTR_DEFINE_ADDRESSES, &key, sizeof key, &number))
        write_definition(FTR_DEFINE_ADDRESSES, bytes, size);
    ftr_unlock(&lock);
    return number;
}

uint32_t ftr_defined_sites(void)
{
    return __atomic_load_n(&counts[FTR_DEFINE_SITE], __ATOMIC_RELAXED);
}

uint32_t ftr_define_type(struct ftr_type *type)
{
    if (!begin())
        return 0;
    define_type(type);
    ftr_unlock(&lock);
    return type->number;
}

uint64_t ftr_define_label(const char *string)
{
    uint32_t number;
    if (!begin())
        return FTR_ABSENT;
    if (is_new(FTR_DEFINE_LABEL, string, strlen(string), &number))
        write_definition(FTR_DEFINE_LABEL, string, strlen(string));
    ftr_unlock(&lock);
    return number ? number : FTR_ABSENT;
}

void ftr_define(enum ftr_definition kind, const void *bytes, size_t size)
{
    if (!begin())
        return;
    write_definition(kind, bytes, size);
    ftr_unlock(&lock);
}
