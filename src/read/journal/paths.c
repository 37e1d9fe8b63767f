/* Gives sites their call paths, from the tree that the journal defines. */
#include "read/journal/paths.h"

#include "read/journal/state.h"

struct ftr_call_path ftr_reader_copy_path(const struct ftr_reader *reader, uint64_t number,
                                          uint64_t codes[FTR_MAX_PATH])
{
    const struct ftr_definitions *definitions = &reader->definitions;
    const struct ftr_site_definition *site =
        ftr_definitions_get(definitions, FTR_DEFINE_SITE, number);
    struct ftr_call_path path = {.codes = codes};
    for (uint32_t at = site ? site->path : 0; at && !path.cut;) {
        const struct ftr_path_node *node = &definitions->nodes[at - 1];
        path.cut = node->code == FTR_CODE_CUT || path.count == FTR_MAX_PATH;
        if (!path.cut)
            codes[path.count++] = node->code;
        at = node->parent;
    }
    return path;
}

struct ftr_call_path ftr_reader_site_path(struct ftr_reader *reader, uint64_t number)
{
    struct ftr_site_definition *site =
        ftr_definitions_get(&reader->definitions, FTR_DEFINE_SITE, number);
    if (!site)
        return (struct ftr_call_path){.cut = true};
    if (!site->path)
        return (struct ftr_call_path){site->codes, site->outer ? 2 : 1, true};
    if (!site->frames) {
        uint64_t codes[FTR_MAX_PATH];
        struct ftr_call_path path = ftr_reader_copy_path(reader, number, codes);
        site->frames =
            ftr_definitions_own(&reader->definitions, ftr_copy(codes, path.count * sizeof *codes));
        site->frame_count = (uint16_t)path.count;
        site->cut = path.cut;
    }
    return (struct ftr_call_path){site->frames, site->frame_count, site->cut};
}

size_t ftr_reader_site_frames(const struct ftr_reader *reader, uint64_t number,
                              struct ftr_stack_frame frames[FTR_MAX_PATH], bool *are_all)
{
    const struct ftr_definitions *definitions = &reader->definitions;
    const struct ftr_site_definition *site =
        ftr_definitions_get(definitions, FTR_DEFINE_SITE, number);
    *are_all = false;
    if (!site || !site->addresses)
        return 0;
    uint64_t codes[FTR_MAX_PATH], cfa = 0, base = 0;
    struct ftr_call_path path = ftr_reader_copy_path(reader, number, codes);
    const struct ftr_encoded_addresses *encoded = definitions->addresses.all[site->addresses - 1];
    const uint8_t *at = encoded->bytes, *end = at + encoded->size;
    size_t count = 0;
    for (; count < path.count && at < end; count++) {
        uint64_t stack = cfa + (uint64_t)ftr_unzigzag(ftr_varint_get(&at));
        cfa = stack + ftr_varint_get(&at);
        uint64_t below = ftr_varint_get(&at), code = codes[count];
        base += (uint64_t)ftr_unzigzag(ftr_varint_get(&at));
        frames[count] = (struct ftr_stack_frame){
            .module =
                ftr_definitions_get(definitions, FTR_DEFINE_MODULE, code >> FTR_CODE_MODULE_SHIFT),
            .base = base,
            .instruction = FTR_CODE_OFFSET(code) - !(code & FTR_CODE_EXACT),
            .stack = stack,
            .cfa = cfa,
            .pointer = below ? cfa - below : 0,
        };
    }
    *are_all = count == path.count && !path.cut;
    return count;
}
