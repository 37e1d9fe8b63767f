/* Finds the command that was asked for, and prints the help. */
#include "cli/commands/commands.h"

#include "base/settings/typos.h"
#include "read/symbols/symbols.h"
#include <stdlib.h>
#include <strings.h>

/* In the order of the help. */
static const struct ftr_command *const commands[] = {
    &ftr_run_command,  &ftr_diagnose_command, &ftr_stacks_command, &ftr_summary_command,
    &ftr_yaml_command, &ftr_diff_command,     &ftr_report_command, &ftr_export_command,
    &ftr_pack_command, &ftr_list_command,     &ftr_clean_command,  &ftr_postmortem_command,
};

static const struct ftr_command *find_command(const char *name)
{
    for (size_t i = 0; i < FTR_COUNT(commands); i++)
        if (!strcasecmp(commands[i]->name, name))
            return commands[i];
    for (size_t i = 0; i < FTR_COUNT(commands); i++)
        if (!commands[i]->hidden && ftr_resembles(name, commands[i]->name))
            ftr_fail_usage(NULL, "there is no command '%s'; did you mean '%s'?", name,
                           commands[i]->name);
    if (*name == '-')
        ftr_fail_usage(NULL, "the command comes before its options: fitrace COMMAND %s", name);
    ftr_fail_usage(NULL, "there is no command '%s'. To trace a program: fitrace run %s ...", name,
                   name);
}

static void add_heading(struct ftr_text *out, const char *heading)
{
    ftr_text_printf(out, "\n%s%s%s\n", ftr_colour(FTR_BOLD), heading, ftr_colour(FTR_PLAIN));
}

static void add_examples(struct ftr_text *out, const char *lines)
{
    add_heading(out, "Examples");
    while (*lines) {
        size_t size = strcspn(lines, "\n");
        ftr_text_printf(out, "  %.*s\n", (int)size, lines);
        lines += size + (lines[size] != 0);
    }
}

static void add_option(struct ftr_text *out, const struct ftr_command_option *option)
{
    char *form = ftr_format("--%s %s", option->name, option->value ? option->value : "");
    if (option->letter)
        ftr_text_printf(out, "  -%c, %-17s %s\n", option->letter, form, option->help);
    else
        ftr_text_printf(out, "      %-17s %s\n", form, option->help);
    free(form);
}

static void add_command_help(struct ftr_text *out, const struct ftr_command *command)
{
    ftr_text_printf(out, "Usage: fitrace %s [OPTION...] %s\n\n%s.\n", command->name,
                    command->operands ? command->operands : "", command->summary);
    if (command->details)
        ftr_text_printf(out, "\n%s", command->details);
    add_heading(out, "Options");
    for (const struct ftr_command_option *option = command->options; option && option->name;
         option++)
        add_option(out, option);
    add_option(out, &(struct ftr_command_option)FTR_SWITCH("help", 'h', "Show this help"));
    if (command->examples)
        add_examples(out, command->examples);
}

static void add_overview(struct ftr_text *out)
{
    ftr_text_put(out, "Usage: fitrace COMMAND [OPTION...] [RUN]\n\n"
                      "Trace a job's MPI, libfabric and UCX calls, and say why it failed or was "
                      "slow.\n");
    add_heading(out, "Commands");
    for (size_t i = 0; i < FTR_COUNT(commands); i++)
        if (!commands[i]->hidden)
            ftr_text_printf(out, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    ftr_text_put(out, "\nRUN is a run's folder, the folder that holds runs, or a pack; the default "
                      "is the latest run.\n"
                      "Exit status: 0 fine, 1 errors or differences found, 2 bad usage or an "
                      "unreadable run.\n"
                      "'fitrace COMMAND --help' shows a command's options, and 'fitrace --version' "
                      "the release.\n");
    add_examples(out, "fitrace run mpirun -n 4 ./app      # trace a job\n"
                      "fitrace diagnose                   # why did it fail?\n"
                      "fitrace summary                    # where did the time go?\n"
                      "fitrace yaml --rank 2 --last 20    # what did rank 2 do last?\n");
}

static int print_help(const struct ftr_command *command)
{
    struct ftr_text out = {0};
    if (command)
        add_command_help(&out, command);
    else
        add_overview(&out);
    ftr_print(&out);
    ftr_text_free(&out);
    return FTR_EXIT_FINE;
}

static int run_command(char **words)
{
    const struct ftr_command *command = find_command(words[0]);
    /* These two are part of a job, which must not wait for a server. */
    if (command != &ftr_run_command && command != &ftr_postmortem_command)
        ftr_symbols_use_servers();
    struct ftr_arguments arguments;
    int status = ftr_arguments_parse(&arguments, command, words) ? command->run(&arguments)
                                                                 : print_help(command);
    ftr_arguments_free(&arguments);
    ftr_print(&(struct ftr_text){0});
    return status;
}

static bool asks_for(const char *word, const char *name, const char *short_form)
{
    return !strcasecmp(word + strspn(word, "-"), name) || !strcmp(word, short_form);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(NULL);
        return FTR_EXIT_TROUBLE;
    }
    if (asks_for(argv[1], "help", "-h"))
        return print_help(argc > 2 ? find_command(argv[2]) : NULL);
    if (asks_for(argv[1], "version", "-V")) {
        ftr_note(PACKAGE_STRING);
        ftr_print(&(struct ftr_text){0});
        return FTR_EXIT_FINE;
    }
    return run_command(argv + 1);
}
