/* Open MPI's list of variables to pass on, mca_base_env_list, as its launcher will see it. */
#pragma once

#include <stdbool.h>

#define FTR_ENV_LIST "mca_base_env_list"

struct ftr_env_list {
    char *text; /* NULL if there is none */
    char delimiter;
    char **argument;            /* the value of the launcher's own option, if one gives it */
    bool overrides_environment; /* Open MPI 4 takes it from a program's arguments too */
};

struct ftr_env_list ftr_env_list_find(char **arguments);
