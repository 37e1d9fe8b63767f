/* The commands of `fitrace`, and the habits that they share. A command registers itself:
 *
 *     FTR_COMMAND(greet) = {
 *         .name = "greet", .order = 50, .summary = "Say hello", .operands = "[RUN]",
 *         .max_operands = 1, .run = greet,
 *         .options = FTR_OPTIONS(FTR_FORMAT_OPTION, FTR_SWITCH("loud", 'l', "Shout")),
 *         .examples = "fitrace greet --loud\n",
 *     };
 */
#pragma once

#include "read/render/emit.h"

enum ftr_exit {
    FTR_EXIT_FINE = 0,
    FTR_EXIT_FOUND = 1,   /* errors or differences were found */
    FTR_EXIT_TROUBLE = 2, /* bad usage, an unreadable run or a failed write */
};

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
    int order; /* in the help: run 10, diagnose 20, summary 30, yaml 40, and so on */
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

#define FTR_COMMAND(identifier)                                                                    \
    static const struct ftr_command identifier##_command;                                          \
    __attribute__((constructor)) static void register_##identifier(void)                           \
    {                                                                                              \
        ftr_command_register(&identifier##_command);                                               \
    }                                                                                              \
    static const struct ftr_command identifier##_command
void ftr_command_register(const struct ftr_command *command);

/* Runs a command from its words, ended by NULL: (char *[]){"diagnose", folder, NULL}. */
int ftr_command_call(char **words);

/* An option's value, "" for a switch that was given, or NULL. */
const char *ftr_argument(const struct ftr_arguments *arguments, const char *name);

/* These take the value as people type it, and end the program with advice if it makes no sense. */
uint64_t ftr_argument_count(const struct ftr_arguments *arguments, const char *name,
                            uint64_t otherwise);
int ftr_argument_choice(const struct ftr_arguments *arguments, const char *name,
                        const char *const choices[], int otherwise); /* `choices` ends in NULL */

enum ftr_format {
    FTR_FORMAT_TEXT,
    FTR_FORMAT_YAML,
    FTR_FORMAT_JSON,
};
enum ftr_format ftr_argument_format(const struct ftr_arguments *arguments);

FTR_INLINE enum ftr_syntax ftr_format_syntax(enum ftr_format format)
{
    return format == FTR_FORMAT_JSON ? FTR_JSON : FTR_YAML;
}

/* Lines on stderr that begin "fitrace: ". The last two exit with FTR_EXIT_TROUBLE. */
void ftr_warn(const char *format, ...) FTR_PRINTF(1, 2);
void ftr_warn_of_each(const char *lines, size_t size); /* each ends in a newline */
_Noreturn void ftr_fail(const char *format, ...) FTR_PRINTF(1, 2);
_Noreturn void ftr_fail_usage(const struct ftr_command *command, const char *format, ...)
    FTR_PRINTF(2, 3);

/* Writes the text to stdout and empties it. A closed pipe ends the program quietly, and any other
 * failure with a message. Output through stdio is checked in the same way at exit. */
void ftr_print(struct ftr_text *text);

/* A line on stdout that says what was done. */
void ftr_note(const char *format, ...) FTR_PRINTF(1, 2);

/* True unless stdout is a file: a terminal or a pager would mix it with a line of progress. */
bool ftr_output_is_shown(void);

enum ftr_colour {
    FTR_PLAIN,
    FTR_BOLD,
    FTR_RED,
    FTR_YELLOW,
    FTR_GREEN,
    FTR_CYAN,
};

/* The escape sequence, or "" unless stdout is a terminal that wants colour. */
const char *ftr_colour(enum ftr_colour colour);

/* Between these calls, work that lasts over a second shows a line of progress on stderr, if that
 * is a terminal. Printing clears the line. `total` may be 0 if it is unknown. */
void ftr_progress_begin(const char *doing, uint64_t total, const char *units);
void ftr_progress_add(uint64_t done); /* from any thread */
void ftr_progress_end(void);
