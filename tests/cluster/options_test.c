/* The parsers of settings: each spelling gives the right value, or is refused. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "base/settings/options.h"
#include <cmocka.h>

enum {
    REFUSED = -1
};

struct spelling {
    const char *text;
    double value;
};

static void expect(const struct spelling *spelling, bool parsed, double value)
{
    if ((parsed ? value : REFUSED) != spelling->value)
        fail_msg("'%s' gave %g, not %g", spelling->text, parsed ? value : REFUSED, spelling->value);
}

static void sizes(void **state)
{
    (void)state;
    static const struct spelling spellings[] = {
        {"4096", 4096},     {"2g", 0x1p31},        {"512MiB", 0x1p29}, {" 1.5 GB\r\n", 0x1.8p30},
        {"'64k'", 0x1p16},  {".5T", 0x1p39},       {"100 bytes", 100}, {"", REFUSED},
        {"G", REFUSED},     {"-1", REFUSED},       {"1,5G", REFUSED},  {"1,000", REFUSED},
        {"1 000", REFUSED}, {"1e9", REFUSED},      {"0x10", REFUSED},  {"1.2.3", REFUSED},
        {"2GG", REFUSED},   {"9999999T", REFUSED},
    };
    for (size_t i = 0; i < FTR_COUNT(spellings); i++) {
        uint64_t bytes = 0;
        bool parsed = ftr_parse_size(spellings[i].text, &bytes);
        expect(&spellings[i], parsed, (double)bytes);
    }
}

static void times(void **state)
{
    (void)state;
    static const struct spelling spellings[] = {
        {"30", 30},
        {"30s", 30},
        {"0.5", 0.5},
        {"500ms", 0.5},
        {"2 Min", 120},
        {"5M", 300},
        {"1h30m", 5400},
        {"1 h 30 min\r", 5400},
        {"1:30", 90},
        {"01:00:30", 3630},
        {"1", 1},
        {"OFF", 0},
        {"0", 0},
        {"never", 0},
        {"on", REFUSED},
        {"-5", REFUSED},
        {"1,5", REFUSED},
        {"30s1h", REFUSED},
        {"1:2:3:4", REFUSED},
        {"1:", REFUSED},
        {"inf", REFUSED},
        {"99999999999", REFUSED},
        {"1 000", REFUSED},
        {"1h30", REFUSED}, /* minutes to some, seconds to others */
    };
    for (size_t i = 0; i < FTR_COUNT(spellings); i++) {
        double seconds = 0;
        bool parsed = ftr_parse_seconds(spellings[i].text, &seconds);
        expect(&spellings[i], parsed, seconds);
    }
}

static void ranks(void **state)
{
    (void)state;
    static const char *const spellings[][2] = {
        {"0,4-7", "0,4-7"},
        {" 7 , 4 - 6,0, ", "0,4-7"},
        {"[0-3,2-5]", "0-5"},
        {"1 2 3\r", "1-3"},
        {"\"007\"", "7"},
        {"8-", "8-2147483647"},
        {"All", "0-2147483647"},
        {"3-1", ""},
        {"-1", ""},
        {"1;2", ""},
        {"0..3", ""},
        {"0-7:2", ""},
        {"1.5", ""},
        {",", ""},
        {"2147483648", ""},
        {"0,99999999999999999999", ""},
    };
    for (size_t i = 0; i < FTR_COUNT(spellings); i++) {
        struct ftr_ranks set = {0};
        struct ftr_text printed = {0};
        assert_int_equal(ftr_parse_ranks(spellings[i][0], &set), *spellings[i][1] != '\0');
        ftr_ranks_print(&printed, &set, 0);
        assert_string_equal(ftr_text_string(&printed), spellings[i][1]);
        ftr_text_free(&printed);
        ftr_ranks_free(&set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sizes), cmocka_unit_test(times),
                                       cmocka_unit_test(ranks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
