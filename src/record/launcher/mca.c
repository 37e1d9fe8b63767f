#include "record/launcher/mca.h"

#include "base/io.h"
#include "base/text.h"
#include "record/launcher/command_line.h"
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define PREFIX "OMPI_MCA_"
#define DELIMITER FTR_ENV_LIST "_delimiter"

enum {
    ANSWER_SECONDS = 10,
};

static char **own_option(char **arguments, const char *name)
{
    FTR_EACH_OPTION (at, arguments + 1)
        if (ftr_is_option(at[0], "mca gmca omca gomca") && at[1] && at[2] && !strcmp(at[1], name))
            return at + 2;
    return NULL;
}

/* Before it parses its options, Open MPI 4 copies these into its environment from any word up to
 * the first ":". Returns true if one of them is the list. */
static bool scan_words(char **arguments, bool exports)
{
    bool has_list = false;
    for (char **at = arguments; at[0] && *at[0] != ':' && at[1] && at[2]; at++) {
        bool is_parameter = ftr_is_option(at[0], "mca gmca");
        has_list |= is_parameter && strcmp(at[1], FTR_ENV_LIST) == 0;
        if (exports && is_parameter)
            setenv(ftr_format(PREFIX "%s", at[1]), at[2], 1);
        else if (exports && ftr_is_option(at[0], "am"))
            setenv(PREFIX "mca_base_param_file_prefix", at[1], 1);
        else if (exports && ftr_is_option(at[0], "tune"))
            setenv(PREFIX "mca_base_envar_file_prefix", at[1], 1);
    }
    return has_list;
}

/* Writes the delimiter, and then the list with a NUL if there is one. */
static void answer(char **arguments, int (*start)(int *, char ***), int file)
{
    int (*find)(const char *, int *) = dlsym(RTLD_DEFAULT, "mca_base_var_find_by_name");
    int (*get)(int, const void *, void *, const char **) =
        dlsym(RTLD_DEFAULT, "mca_base_var_get_value");
    int count = 0, index;
    while (arguments[count])
        count++;
    scan_words(arguments, true);
    if (!find || !get || start(&count, &arguments) != 0)
        return;
    const char **delimiter = NULL, *list = getenv(PREFIX FTR_ENV_LIST);
    if (find(DELIMITER, &index) == 0)
        get(index, (const void *)&delimiter, NULL, NULL);
    ftr_write_at(file, delimiter && *delimiter && **delimiter ? *delimiter : ";", 1, 0);
    if (list)
        ftr_write_at(file, list, strlen(list) + 1, 1);
}

/* Only Open MPI knows all the files that it reads. It is asked in a child, because its library can
 * be started once. */
static void ask_openmpi_4(char **arguments, int (*start)(int *, char ***),
                          struct ftr_env_list *list)
{
    int file = memfd_create("fitrace", MFD_CLOEXEC);
    pid_t child = file >= 0 ? fork() : -1;
    if (child == 0) {
        file = fcntl(file, F_DUPFD, STDERR_FILENO + 1);
        int nowhere = open("/dev/null", O_RDWR);
        for (int standard = 0; standard <= STDERR_FILENO; standard++)
            dup2(nowhere, standard);
        alarm(ANSWER_SECONDS);
        answer(arguments, start, file);
        _exit(0);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    struct stat status;
    if (child > 0 && fstat(file, &status) == 0 && status.st_size) {
        char *bytes = ftr_alloc(1, (size_t)status.st_size + 1);
        size_t size = ftr_read_at(file, bytes, (size_t)status.st_size, 0);
        list->delimiter = *bytes;
        list->text = size > 1 ? bytes + 1 : NULL;
    }
    if (file >= 0)
        close(file);
}

struct ftr_env_list ftr_env_list_find(char **arguments)
{
    char **option = own_option(arguments, DELIMITER);
    const char *delimiter = option ? *option : getenv(PREFIX DELIMITER);
    struct ftr_env_list list = {.text = getenv(PREFIX FTR_ENV_LIST),
                                .delimiter = *(delimiter && *delimiter ? delimiter : ";"),
                                .argument = own_option(arguments, FTR_ENV_LIST)};
    int (*start)(int *, char ***) = dlsym(RTLD_DEFAULT, "opal_init_util");
    if (start) {
        ask_openmpi_4(arguments, start, &list);
        list.overrides_environment = scan_words(arguments, false);
    } else {
        dlerror();
    }
    if (list.argument)
        list.text = *list.argument;
    return list;
}
