/* What a command of `fitrace` declares, and the parsing of its arguments. To add one, define a
 * `struct ftr_command` in commands/, declare it in commands/commands.h and list it in main.c. */
#pragma once

#include "cli/terminal.h"
#include "read/render/emit.h"

enum {
    FTR_MAX_OPTIONS = 16
};

struct ftr_command_option {
    const char *name;
    char letter;       /* 0 if it has no short form */
    const char *value; /* as the help names it; NULL for a switch */
    const char *help;
    bool is_list; /* values given several times are joined by commas; otherwise the last wins */
};

struct ftr_arguments {
    const struct ftr_command *command;
    char **operands; /* ended by NULL, so operands[0] is the RUN or NULL */
    int operand_count;
    char *values[FTR_MAX_OPTIONS];
};

struct ftr_command {
    const char *name;
    bool hidden;
    const char *summary;                      /* one line */
    const char *operands;                     /* as the usage line shows them */
    const char *details;                      /* lines for the help; may be NULL */
    const char *examples;                     /* a line each; may be NULL */
    const struct ftr_command_option *options; /* may be NULL; --help is implied */
    int min_operands, max_operands;
    bool wraps_command; /* options end at the first operand, and any number of operands follow */
    int (*run)(const struct ftr_arguments *arguments); /* returns the exit status */
};

#define FTR_OPTIONS(...) ((const struct ftr_command_option[]){__VA_ARGS__, {.name = NULL}})
#define FTR_SWITCH(name, letter, help)                                                             \
    {                                                                                              \
        name, letter, NULL, help, false                                                            \
    }
#define FTR_OPTION(name, letter, value, help)                                                      \
    {                                                                                              \
        name, letter, value, help, false                                                           \
    }
#define FTR_LIST_OPTION(name, letter, value, help)                                                 \
    {                                                                                              \
        name, letter, value, help, true                                                            \
    }
#define FTR_FORMAT_OPTION FTR_OPTION("format", 0, "FORMAT", "text (the default), yaml or json")

/* `words` begins with the command's name and ends with NULL. Returns false if they ask for help. */
bool ftr_arguments_parse(struct ftr_arguments *arguments, const struct ftr_command *command,
                         char **words);
void ftr_arguments_free(struct ftr_arguments *arguments);

/* An option's value, "" for a switch that was given, or NULL. */
const char *ftr_argument(const struct ftr_arguments *arguments, const char *name);

/* These take the value as people type it, and end the program with advice if it makes no sense. */
uint64_t ftr_argument_count(const struct ftr_arguments *arguments, const char *name,
                            uint64_t otherwise);
int ftr_argument_choice(const struct ftr_arguments *arguments, const char *name,
                        const char *const choices[], int otherwise); /* `choices` ends in NULL */

/* Reads FTR_FORMAT_OPTION. Returns false for text; otherwise sets the syntax that was asked for. */
bool ftr_argument_syntax(const struct ftr_arguments *arguments, enum ftr_syntax *syntax);

/* As ftr_fail(), with a pointer to the help of the command, or to the overview if that is NULL. */
_Noreturn void ftr_fail_usage(const struct ftr_command *command, const char *format, ...)
    FTR_PRINTF(2, 3);
