/* Findings as SARIF 2.1.0, which code hosts show on a pull request. */
#include "analyse/diagnose/kinds.h"
#include "base/hash.h"
#include "export/export.h"
#include "read/render/entry.h"
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define SOURCE_ROOT "SRCROOT"

struct sarif {
    struct ftr_emitter *emitter;
    const struct ftr_findings *findings;
    const struct ftr_run *run;
    char *root;     /* the working directory, with a final slash */
    uint64_t *keys; /* of each finding's fingerprint */
};

static void entry_uri(struct ftr_emitter *emitter, const char *path)
{
    struct ftr_text uri = {0};
    ftr_text_put(&uri, *path == '/' ? "file://" : "");
    for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++) {
        if ((isascii(*byte) && isalnum(*byte)) || strchr("/-._~", *byte))
            ftr_text_add(&uri, byte, 1);
        else
            ftr_text_printf(&uri, "%%%02X", *byte);
    }
    ftr_entry_string(emitter, "uri", ftr_text_string(&uri));
    ftr_text_free(&uri);
}

static void entry_artifact(const struct sarif *self, const char *given)
{
    char *real = self->run->is_packed ? NULL : realpath(given, NULL);
    const char *path = real ? real : given;
    if (strncmp(path, self->root, strlen(self->root)) == 0)
        path += strlen(self->root);
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    ftr_entry_map(self->emitter, "artifactLocation");
    entry_uri(self->emitter, path);
    if (*path != '/')
        ftr_entry_string(self->emitter, "uriBaseId", SOURCE_ROOT);
    ftr_emit_end(self->emitter);
    free(real);
}

/* SARIF takes {0} for a placeholder, and [text](target) for a link. */
static void entry_message(struct ftr_emitter *emitter, const char *key, const char *text)
{
    bool has_link = strstr(text, "](");
    struct ftr_text plain = {0};
    for (; *text; text++) {
        if (*text == '{' || *text == '}')
            ftr_text_add(&plain, text, 1);
        else if (has_link && strchr("[]\\", *text))
            ftr_text_put(&plain, "\\");
        ftr_text_add(&plain, text, 1);
    }
    ftr_entry_map(emitter, key);
    ftr_entry_string(emitter, "text", ftr_text_string(&plain));
    ftr_emit_end(emitter);
    ftr_text_free(&plain);
}

/* The keys of a location. A frame with no line has its binary and the offset in that. */
static void add_location(const struct sarif *self, struct ftr_source_frame frame)
{
    struct ftr_emitter *emitter = self->emitter;
    const struct ftr_module *module = frame.location->module;
    ftr_entry_map(emitter, "physicalLocation");
    if (frame.line || module)
        entry_artifact(self, frame.line ? frame.line->file : module->path);
    ftr_entry_map(emitter, frame.line ? "region" : "address");
    if (frame.line)
        ftr_entry_count(emitter, "startLine", frame.line->line ? frame.line->line : 1);
    else
        ftr_entry_count(emitter, module ? "relativeAddress" : "absoluteAddress",
                        frame.location->offset);
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
    if (!frame.function)
        return;
    ftr_entry_list(emitter, "logicalLocations");
    ftr_emit_map(emitter, FTR_FLOW);
    ftr_entry_string(emitter, "fullyQualifiedName", frame.function);
    ftr_entry_string(emitter, "kind", "function");
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
}

static struct ftr_source_frame users_frame(const struct ftr_stack *stack)
{
    return stack->place.own.count ? stack->place.own.all[0] : stack->place.frames.all[0];
}

static void entry_ranks(struct ftr_emitter *emitter, const struct ftr_stack *stack)
{
    const char *ranks = stack->ranks.count ? FTR_PHRASE_LIST(stack->ranks) : "a process";
    entry_message(emitter, "message",
                  stack->world ? ftr_phrase("%s of world %d", ranks, stack->world) : ranks);
}

/* Code hosts refuse a result with no location, so one about no code is placed at the run. */
static void emit_locations(const struct sarif *self, const struct ftr_stacks *stacks)
{
    struct ftr_emitter *emitter = self->emitter;
    ftr_entry_list(emitter, "locations");
    ftr_emit_map(emitter, FTR_FLOW);
    if (stacks->count) {
        add_location(self, users_frame(stacks->list[0]));
    } else {
        ftr_entry_map(emitter, "physicalLocation");
        entry_artifact(self, self->run->path);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);

    ftr_entry_list(emitter, "relatedLocations");
    for (size_t index = 1; index < stacks->count; index++) {
        ftr_emit_map(emitter, FTR_FLOW);
        ftr_entry_count(emitter, "id", index);
        add_location(self, users_frame(stacks->list[index]));
        entry_ranks(emitter, stacks->list[index]);
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
}

static void emit_stack(const struct sarif *self, const struct ftr_stack *stack)
{
    struct ftr_emitter *emitter = self->emitter;
    ftr_emit_map(emitter, FTR_FLOW);
    entry_ranks(emitter, stack);
    ftr_entry_list(emitter, "frames");
    for (size_t index = 0; index < stack->place.frames.count; index++) {
        struct ftr_source_frame frame = stack->place.frames.all[index];
        ftr_emit_map(emitter, FTR_FLOW);
        ftr_entry_map(emitter, "location");
        add_location(self, frame);
        ftr_emit_end(emitter);
        if (frame.location->module)
            ftr_entry_string(emitter, "module", basename(frame.location->module->path));
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
}

static uint64_t hash_text(uint64_t key, const char *text)
{
    return text ? ftr_hash(key, text, strlen(text)) : key;
}

static struct ftr_frames own_frames(const struct ftr_finding *finding)
{
    return finding->stacks.count ? finding->stacks.list[0]->place.own : (struct ftr_frames){0};
}

/* It holds no line, address, rank or folder, so it outlasts edits, rebuilds and other job sizes. */
static uint64_t key_of(const struct ftr_finding *finding)
{
    uint64_t key = hash_text(0, finding->kind);
    struct ftr_frames own = own_frames(finding);
    for (size_t index = 0; index < own.count; index++) {
        key = hash_text(key, own.all[index].function);
        key = hash_text(key, own.all[index].line ? basename(own.all[index].line->file) : NULL);
    }
    return key;
}

static uint64_t order_of(struct ftr_source_frame frame)
{
    return frame.line ? frame.line->line : frame.location->offset;
}

static bool is_earlier(const struct ftr_findings *findings, size_t one, size_t other)
{
    struct ftr_frames first = own_frames(findings->list[one]);
    struct ftr_frames second = own_frames(findings->list[other]);
    for (size_t index = 0; index < first.count && index < second.count; index++)
        if (order_of(first.all[index]) != order_of(second.all[index]))
            return order_of(first.all[index]) < order_of(second.all[index]);
    return one < other;
}

/* Findings with one key are numbered in the order of their lines. */
static void emit_fingerprint(const struct sarif *self, size_t index)
{
    size_t number = 1;
    for (size_t other = 0; other < self->findings->count; other++)
        number +=
            self->keys[other] == self->keys[index] && is_earlier(self->findings, other, index);
    ftr_entry_map(self->emitter, "partialFingerprints");
    ftr_entry_string(self->emitter, "fitraceCallPath/v1",
                     ftr_phrase("%016" PRIx64 ":%zu", self->keys[index], number));
    ftr_emit_end(self->emitter);
}

static void emit_result(const struct sarif *self, size_t index)
{
    struct ftr_emitter *emitter = self->emitter;
    const struct ftr_finding *finding = self->findings->list[index];
    ftr_emit_map(emitter, FTR_FLOW);
    ftr_entry_string(emitter, "ruleId", finding->kind);
    ftr_entry_string(emitter, "level", ftr_severity_name(finding->severity));
    entry_message(emitter, "message", finding->message.data);
    emit_locations(self, &finding->stacks);
    ftr_entry_list(emitter, "stacks");
    for (size_t stack = 0; stack < finding->stacks.count; stack++)
        emit_stack(self, finding->stacks.list[stack]);
    ftr_emit_end(emitter);
    emit_fingerprint(self, index);
    ftr_emit_end(emitter);
}

static void emit_tool(struct ftr_emitter *emitter)
{
    ftr_entry_map(emitter, "tool");
    ftr_entry_map(emitter, "driver");
    ftr_entry_string(emitter, "name", "fitrace");
    ftr_entry_string(emitter, "version", PACKAGE_VERSION);
    ftr_entry_list(emitter, "rules");
    for (const struct ftr_kind *kind = ftr_kinds; kind < ftr_kinds + ftr_kind_count; kind++) {
        ftr_emit_map(emitter, FTR_FLOW);
        ftr_entry_string(emitter, "id", kind->name);
        entry_message(emitter, "shortDescription", kind->finds);
        entry_message(emitter, "fullDescription", ftr_phrase("%s.", kind->finds));
        entry_message(emitter, "help",
                      ftr_phrase("fitrace's manual describes the kind %s in diagnose.md, and how "
                                 "to suppress a finding in ci.md.",
                                 kind->name));
        ftr_emit_end(emitter);
    }
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
}

static void emit_run(const struct sarif *self, size_t suppressed)
{
    struct ftr_emitter *emitter = self->emitter;
    ftr_emit_map(emitter, FTR_FLOW);
    emit_tool(emitter);
    ftr_entry_map(emitter, "originalUriBaseIds");
    ftr_entry_map(emitter, SOURCE_ROOT);
    entry_uri(emitter, self->root);
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
    ftr_entry_list(emitter, "results");
    for (size_t index = 0; index < self->findings->count; index++)
        emit_result(self, index);
    ftr_emit_end(emitter);
    ftr_entry_map(emitter, "properties");
    ftr_entry_string(emitter, "run", self->run->name);
    ftr_entry_count(emitter, "suppressed", suppressed);
    ftr_emit_end(emitter);
    ftr_emit_end(emitter);
}

void ftr_export_sarif(const struct ftr_findings *findings, size_t suppressed,
                      const struct ftr_run *run, struct ftr_text *out)
{
    char *here = getcwd(NULL, 0);
    struct ftr_emitter emitter = {.out = out, .syntax = FTR_JSON};
    struct sarif self = {&emitter, findings, run, ftr_format("%s/", here && here[1] ? here : ""),
                         ftr_alloc(findings->count, sizeof(uint64_t))};
    for (size_t index = 0; index < findings->count; index++)
        self.keys[index] = key_of(findings->list[index]);
    ftr_emit_map(&emitter, FTR_FLOW);
    ftr_entry_string(&emitter, "$schema",
                     "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                     "sarif-schema-2.1.0.json");
    ftr_entry_string(&emitter, "version", "2.1.0");
    ftr_entry_list(&emitter, "runs");
    emit_run(&self, suppressed);
    ftr_emit_end(&emitter);
    ftr_emit_end(&emitter);
    free(self.keys);
    free(self.root);
    free(here);
}
