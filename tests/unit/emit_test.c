/* The emitter's numbers and escapes. emit.bats holds whole documents to independent parsers. */
#include "support.h"

#include "read/render/digits.h"
#include <inttypes.h>
#include <stdio.h>

static void digits_agree_with_printf(void **state)
{
    (void)state;
    uint64_t seed = 1;
    uint64_t power = 1;
    for (unsigned i = 0; i < 300000; i++) {
        uint64_t number = i < 60 ? power + i % 3 - 1 : next_random(&seed) >> i % 64;
        power *= i % 3 == 2 ? 10 : 1;
        char ours[3 * FTR_DIGITS_MAX] = "";
        char theirs[sizeof ours];
        *ftr_digits_hex(ftr_digits_int(ftr_digits_uint(ours, number), (int64_t)-number), number) =
            0;
        snprintf(theirs, sizeof theirs, "%" PRIu64 "%" PRId64 "0x%" PRIx64, number,
                 (int64_t)-number, number);
        assert_string_equal(ours, theirs);
    }
}

static void packed_words_come_back(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (unsigned i = 0; i < 100000; i++) {
        uint64_t word = i < 9 ? FTR_ABSENT + i - 4 : next_random(&seed) >> i % 64;
        uint8_t bytes[FTR_VARINT_MAX];
        const uint8_t *at = bytes;
        const uint8_t *end = ftr_varint_put(bytes, ftr_word_pack(word));
        assert_int_equal(ftr_word_unpack(ftr_varint_get(&at)), word);
        assert_ptr_equal(at, end);
        uint8_t wide[FTR_VARINT_MAX];
        assert_int_equal(ftr_varint_put_wide(wide, ftr_word_pack(word)) - wide, end - bytes);
        assert_memory_equal(wide, bytes, (size_t)(end - bytes));
    }
}

static void hostile_text_cannot_drive_a_terminal(void **state)
{
    (void)state;
    static const char hostile[] = "\033[2J\n\xc2\x9b\xff\xed\xa0\x80 caf\xc3\xa9 \"\\";
    struct ftr_text text = {0};
    ftr_text_printable(&text, hostile, sizeof hostile - 1);
    assert_string_equal(ftr_text_string(&text),
                        "\\u001b[2J\\n\\u009b\\xff\\xed\\xa0\\x80 caf\xc3\xa9 \"\\");
    ftr_text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_agree_with_printf),
        cmocka_unit_test(packed_words_come_back),
        cmocka_unit_test(hostile_text_cannot_drive_a_terminal),
    };
    return cmocka_run_group_tests_name("emit", tests, NULL, NULL);
}
