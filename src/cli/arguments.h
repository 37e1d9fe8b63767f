/* Turns a command's words into its arguments. */
#pragma once

#include "cli/command.h"

/* Returns false if the words ask for help. `words` begins with the command's name. */
bool ftr_arguments_parse(struct ftr_arguments *arguments, const struct ftr_command *command,
                         char **words);
void ftr_arguments_free(struct ftr_arguments *arguments);
