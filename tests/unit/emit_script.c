/* Drives the emitter from standard input, one step a line: a letter, a space and hex-coded text. */
#include "read/render/emit.h"

#include <stdio.h>
#include <stdlib.h>

static void step(struct ftr_emitter *emitter, char letter, const char *text, size_t size)
{
    enum ftr_style style = text[0] == 'f' ? FTR_FLOW : FTR_BLOCK;
    switch (letter) {
    case 'm':
        return ftr_emit_map(emitter, style);
    case 'l':
        return ftr_emit_list(emitter, style);
    case 'e':
        return ftr_emit_end(emitter);
    case 'k':
        return ftr_emit_key_text(emitter, text, size);
    case 's':
        return ftr_emit_text(emitter, text, size);
    case 'n':
        return ftr_emit_name(emitter, text);
    case 'i':
        return ftr_emit_int(emitter, strtoll(text, NULL, 10));
    case 'r':
        return ftr_emit_real(emitter, strtod(text, NULL));
    case 'b':
        return ftr_emit_bool(emitter, text[0] == 'T');
    default:
        return ftr_emit_null(emitter);
    }
}

int main(int argc, char **argv)
{
    struct ftr_text out = {0};
    bool json = argc > 1 && strcmp(argv[1], "json") == 0;
    struct ftr_emitter emitter = {.out = &out, .syntax = json ? FTR_JSON : FTR_YAML};
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        char letter = line[0];
        size_t size = 0;
        for (const char *hex = line + 2; *hex != '\n'; hex += 2)
            line[size++] = (char)strtol((char[]){hex[0], hex[1], '\0'}, NULL, 16);
        line[size] = '\0';
        step(&emitter, letter, line, size);
    }
    fwrite(out.data, 1, out.size, stdout);
    ftr_text_free(&out);
    return 0;
}
