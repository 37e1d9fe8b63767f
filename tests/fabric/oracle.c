/* Prints what fi_tostr makes of every provider's fi_info, and of every value and bit. */
#include <rdma/fabric.h>
#include <stdio.h>
#include <stdlib.h>

static void print_values(const char *set, int type)
{
    for (uint64_t value = 0; value < 300; value++)
        printf("%s %lu %s\n", set, value, fi_tostr(&value, (enum fi_type)type));
}

static void print_bits(const char *set, int type)
{
    for (unsigned bit = 0; bit < 64; bit++) {
        uint64_t value = UINT64_C(1) << bit;
        printf("%s %lu %s\n", set, value, fi_tostr(&value, (enum fi_type)type));
    }
}

/* oracle [enum|flags SET FI_TYPE]... */
int main(int argc, char **argv)
{
    for (int i = 1; i + 2 < argc; i += 3)
        (*argv[i] == 'e' ? print_values : print_bits)(argv[i + 1],
                                                      (int)strtol(argv[i + 2], NULL, 10));
    struct fi_info *list = NULL;
    if (argc == 1 && fi_getinfo(fi_version(), NULL, NULL, 0, NULL, &list) != 0)
        return 1;
    for (const struct fi_info *info = list; info; info = info->next)
        printf("%s", fi_tostr(info, FI_TYPE_INFO));
    fi_freeinfo(list);
    return 0;
}
