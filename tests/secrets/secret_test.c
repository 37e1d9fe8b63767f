/* The rule for secrets, case by case. */
#include "base/settings/secret.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static void assert_shown(const char *name, const char *text, const char *wanted)
{
    struct ftr_text once = {0}, twice = {0};
    ftr_text_add_without_secrets(&once, name, text);
    assert_string_equal(ftr_text_string(&once), wanted);
    /* Recorded text is put again when an event quotes a call. */
    ftr_text_add_without_secrets(&twice, NULL, once.data);
    assert_string_equal(ftr_text_string(&twice), wanted);
    ftr_text_free(&once);
    ftr_text_free(&twice);
}

static void hides_the_value_of_a_secret_name(void **state)
{
    (void)state;
    const char *names[] = {"--token",
                           "-pass",
                           "--db-PASS",
                           "password",
                           "MYSQL_PWD",
                           "--s3.secret",
                           "s3_secret_access_key",
                           "fs.s3a.secret.key"};
    for (size_t i = 0; i < FTR_COUNT(names); i++)
        assert_shown(names[i], "x", "(hidden)");
}

static void hides_secrets_inside_a_value(void **state)
{
    (void)state;
    assert_shown("", "--pass=a b,c\nd", "--pass=(hidden)");
    assert_shown("-c", "./app -n 4 --token x", "./app -n 4 --token (hidden)");
    assert_shown("argv", "-var password x", "-var password (hidden)");
    assert_shown("", "{\"user\": \"me\", \"token\": \"x\"}",
                 "{\"user\": \"me\", \"token\":(hidden)");
    assert_shown("-H", "Authorization: Bearer x", "Authorization:(hidden)");
}

static void hides_the_credentials_of_a_url(void **state)
{
    (void)state;
    assert_shown(NULL, "s3://me:x@host/a@b", "s3://me:(hidden)@host/a@b");
    assert_shown(NULL, "s3://me:x/y@z@host/a", "s3://me:(hidden)@host/a");
    assert_shown(NULL, "https://x@host ftp://a:x@b", "https://(hidden)@host ftp://a:(hidden)@b");
    assert_shown(NULL, "https://host/a?X-Amz-Signature=x",
                 "https://host/a?X-Amz-Signature=(hidden)");
    assert_shown(NULL, "cannot open a?sig=x\nno such file",
                 "cannot open a?sig=(hidden)\nno such file");
}

static void keeps_what_is_no_secret(void **state)
{
    (void)state;
    const char *kept[][2] = {
        {"--passes", "3"},
        {"keys.txt", "out.dat"},
        {"./monkey", "in.dat"},
        {"--token=x", "in.dat"},
        {"FITRACE_SECRETS", "hide"},
        {"LD_PRELOAD", "/lib/libkeyutils.so:/lib/libfitrace.so"},
        {NULL, "MPI_ERR_KEYVAL: invalid key value"},
        {NULL, "fi_sockaddr_in6://[::1]:47592"},
        {NULL, "https://host/a@b"},
        {NULL, "key="},
        {NULL, "a://"},
        {"", ""},
    };
    for (size_t i = 0; i < FTR_COUNT(kept); i++)
        assert_shown(kept[i][0], kept[i][1], kept[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hides_the_value_of_a_secret_name),
        cmocka_unit_test(hides_secrets_inside_a_value),
        cmocka_unit_test(hides_the_credentials_of_a_url),
        cmocka_unit_test(keeps_what_is_no_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
