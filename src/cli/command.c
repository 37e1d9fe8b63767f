#include "cli/command.h"

#include "base/settings/typos.h"
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    FIRST_LONG_OPTION = 256 /* past every letter */
};

void ftr_fail_usage(const struct ftr_command *command, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *message = ftr_vformat(format, values);
    va_end(values);
    ftr_warn("%s", message);
    free(message);
    (void)fprintf(stderr, "Try 'fitrace %s%s--help'.\n", command ? command->name : "",
                  command ? " " : "");
    exit(FTR_EXIT_TROUBLE);
}

static size_t option_count(const struct ftr_command *command)
{
    size_t count = 0;
    while (command->options && command->options[count].name)
        count++;
    assert(count <= FTR_MAX_OPTIONS);
    return count;
}

static _Noreturn void refuse_option(const struct ftr_command *command, const char *word)
{
    char *name = ftr_copy(word, strcspn(word, "="));
    for (size_t i = 0; i < option_count(command); i++) {
        const char *known = command->options[i].name;
        if (optopt == (int)(FIRST_LONG_OPTION + i))
            ftr_fail_usage(command, "--%s takes no value", known);
        if (!optopt && ftr_resembles(name + strspn(name, "-"), known))
            ftr_fail_usage(command, "there is no option %s; did you mean --%s?", name, known);
    }
    if (optopt > 0 && optopt < FIRST_LONG_OPTION)
        ftr_fail_usage(command, "there is no option -%c", optopt);
    ftr_fail_usage(command, "there is no option %s", name);
}

static void keep_value(struct ftr_arguments *arguments, int key, const char *value)
{
    const struct ftr_command_option *options = arguments->command->options;
    size_t index = 0;
    while (key != options[index].letter && key != (int)(FIRST_LONG_OPTION + index))
        index++;
    char *earlier = arguments->values[index];
    arguments->values[index] =
        earlier && options[index].is_list ? ftr_format("%s,%s", earlier, value) : ftr_strdup(value);
    free(earlier);
}

static bool parse_options(struct ftr_arguments *arguments, int word_count, char **words)
{
    const struct ftr_command *command = arguments->command;
    struct option table[FTR_MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    struct ftr_text letters = {0};
    ftr_text_put(&letters, command->wraps_command ? "+:h" : ":h");
    for (size_t i = 0; i < option_count(command); i++) {
        const struct ftr_command_option *option = &command->options[i];
        table[i + 1] = (struct option){option->name, option->value != NULL, NULL,
                                       (int)(FIRST_LONG_OPTION + i)};
        if (option->letter)
            ftr_text_printf(&letters, "%c%s", option->letter, option->value ? ":" : "");
    }
    optind = 0;
    int key;
    while ((key = getopt_long(word_count, words, ftr_text_string(&letters), table, NULL)) != -1 &&
           key != 'h') {
        if (key == ':')
            ftr_fail_usage(command, "%s needs a value", words[optind - 1]);
        if (key == '?')
            refuse_option(command, words[optind - 1]);
        keep_value(arguments, key, optarg ? optarg : "");
    }
    ftr_text_free(&letters);
    return key != 'h';
}

bool ftr_arguments_parse(struct ftr_arguments *arguments, const struct ftr_command *command,
                         char **words)
{
    int word_count = 0;
    while (words[word_count])
        word_count++;
    *arguments = (struct ftr_arguments){.command = command};
    if (!parse_options(arguments, word_count, words))
        return false;
    arguments->operands = words + optind;
    arguments->operand_count = word_count - optind;
    if (arguments->operand_count < command->min_operands)
        ftr_fail_usage(command, "%s needs %s", command->name, command->operands);
    if (!command->wraps_command && arguments->operand_count > command->max_operands)
        ftr_fail_usage(command, "%s takes only %s, so '%s' is one too many", command->name,
                       command->operands, arguments->operands[command->max_operands]);
    return true;
}

void ftr_arguments_free(struct ftr_arguments *arguments)
{
    for (size_t i = 0; i < FTR_MAX_OPTIONS; i++)
        free(arguments->values[i]);
}

const char *ftr_argument(const struct ftr_arguments *arguments, const char *name)
{
    for (size_t i = 0; i < option_count(arguments->command); i++)
        if (!strcmp(arguments->command->options[i].name, name))
            return arguments->values[i];
    return NULL;
}

static const char *skip_spaces(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

uint64_t ftr_argument_count(const struct ftr_arguments *arguments, const char *name,
                            uint64_t otherwise)
{
    const char *value = ftr_argument(arguments, name);
    if (!value)
        return otherwise;
    char *end;
    errno = 0;
    uint64_t count = strtoull(value, &end, 10);
    const char *unit = skip_spaces(end);
    int letter = tolower((unsigned char)*unit);
    uint64_t scale = letter == 'k' ? 1000 : letter == 'm' ? 1000000 : 1;
    if (!isdigit((unsigned char)*skip_spaces(value)) || errno || *skip_spaces(unit + (scale > 1)) ||
        __builtin_mul_overflow(count, scale, &count))
        ftr_fail_usage(arguments->command, "--%s needs a whole number such as 20 or 5k, not '%s'",
                       name, value);
    return count;
}

int ftr_argument_choice(const struct ftr_arguments *arguments, const char *name,
                        const char *const choices[], int otherwise)
{
    const char *value = ftr_argument(arguments, name);
    if (!value)
        return otherwise;
    const char *word = skip_spaces(value);
    for (int i = 0; choices[i]; i++) {
        size_t size = strlen(choices[i]);
        if (!strncasecmp(word, choices[i], size) && !*skip_spaces(word + size))
            return i;
    }
    struct ftr_text known = {0};
    for (int i = 0; choices[i]; i++)
        ftr_text_printf(&known, "%s%s", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    ftr_fail_usage(arguments->command, "--%s takes %s, not '%s'", name, ftr_text_string(&known),
                   value);
}

bool ftr_argument_syntax(const struct ftr_arguments *arguments, enum ftr_syntax *syntax)
{
    static const char *const formats[] = {"text", "yaml", "json", NULL};
    int format = ftr_argument_choice(arguments, "format", formats, 0);
    *syntax = format == 2 ? FTR_JSON : FTR_YAML;
    return format != 0;
}
