#include "record/launcher/command_line.h"

#include "format/schema.h"
#include <string.h>

/* Any other option is taken to have one value, unless another option follows it. So a switch that
 * is not listed hides the program's name only when it stands last. */
static const char SWITCHES[] =
    /* Hydra */
    "l prepend-rank envall envnone genvall genvnone v verbose print-all-exitcodes print-rank-map "
    "disable-auto-cleanup disable-hostname-propagation disable-x enable-x ordered-output "
    /* Open MPI */
    "allow-run-as-root oversubscribe nooversubscribe use-hwthread-cpus tag-output timestamp-output "
    "merge-stderr-to-stdout report-bindings display-map display-allocation pernode nolocal bynode "
    "byslot bycore bind-to-core bind-to-socket quiet enable-recovery "
    /* srun */
    "label exclusive exact overlap overcommit O unbuffered u kill-on-bad-exit K pty multi-prog";

bool ftr_is_option(const char *argument, const char *names)
{
    return *argument == '-' && ftr_has_word(names, argument + 1 + (argument[1] == '-'));
}

bool ftr_ends_program(char *const *word)
{
    return !*word || strcmp(*word, ":") == 0;
}

static int value_count(char *const *option)
{
    if (!option[1] || strchr(*option, '=') || ftr_is_option(*option, SWITCHES))
        return 0;
    if (ftr_is_option(*option, "mca gmca omca gomca prtemca pmixmca gpmixmca") ||
        (ftr_is_option(*option, "env genv") && !strchr(option[1], '=')))
        return option[2] ? 2 : 1;
    bool has_own_value = (*option)[1] && (*option)[2] >= '0' && (*option)[2] <= '9'; /* -n2 */
    return *option[1] != '-' && !has_own_value;
}

char **ftr_program_end(char **word)
{
    while (!ftr_ends_program(word))
        word++;
    return word;
}

char **ftr_first_option(char **word)
{
    while (*word && **word != '-') {
        word = ftr_program_end(word);
        word += *word != NULL;
    }
    return word;
}

char **ftr_next_option(char **option)
{
    return ftr_first_option(option + 1 + value_count(option));
}
