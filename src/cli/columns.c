#include "cli/columns.h"

#include "cli/terminal.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct ftr_figure ftr_figure_count(uint64_t count)
{
    char digits[24];
    int size = snprintf(digits, sizeof digits, "%" PRIu64, count);
    struct ftr_figure figure = {""};
    for (int i = 0, at = 0; i < size; i++) {
        if (i && (size - i) % 3 == 0)
            figure.text[at++] = ',';
        figure.text[at++] = digits[i];
    }
    return figure;
}

static struct ftr_figure scaled(uint64_t amount, double step, const char *const *units)
{
    double value = (double)amount;
    for (; value >= 999.5 && units[1]; units++)
        value /= step;
    struct ftr_figure figure;
    (void)snprintf(figure.text, sizeof figure.text, value < 100 ? "%.3g %s" : "%.0f %s", value,
                   *units);
    return figure;
}

struct ftr_figure ftr_figure_time(uint64_t nanoseconds)
{
    return scaled(nanoseconds, 1000, (const char *[]){"ns", "us", "ms", "s", NULL});
}

struct ftr_figure ftr_figure_bytes(uint64_t bytes)
{
    return scaled(bytes, 1024, (const char *[]){"B", "KiB", "MiB", "GiB", "TiB", "PiB", NULL});
}

struct ftr_figure ftr_figure_share(double ratio)
{
    struct ftr_figure figure;
    (void)snprintf(figure.text, sizeof figure.text, "%.0f%%", 100 * ratio);
    return figure;
}

void ftr_columns_add(struct ftr_columns *table, const char *const *cells)
{
    for (size_t column = 0; table->sides[column]; column++) {
        struct ftr_text cell = {0};
        ftr_text_printable(&cell, cells[column], strlen(cells[column]));
        ftr_text_string(&cell);
        FTR_RESERVE(table->cells, table->capacity, table->count + 1);
        table->cells[table->count++] = cell.data;
    }
}

static int width_of(const char *cell)
{
    int width = 0;
    for (; *cell; cell++)
        width += (*cell & 0xc0) != 0x80;
    return width;
}

static void add_row(const struct ftr_columns *table, char *const *cells, const int *widths,
                    struct ftr_text *out)
{
    int owed = 0; /* spaces, held back so that no line ends in them */
    for (size_t column = 0; table->sides[column]; column++) {
        int padding = widths[column] - width_of(cells[column]);
        bool to_the_right = table->sides[column] == 'r';
        owed += to_the_right ? padding : 0;
        if (*cells[column]) {
            ftr_text_printf(out, "%*s%s", owed, "", cells[column]);
            owed = 0;
        }
        owed += 2 + (to_the_right ? 0 : padding);
    }
}

void ftr_columns_finish(struct ftr_columns *table, struct ftr_text *out)
{
    size_t columns = strlen(table->sides);
    int *widths = ftr_alloc(columns, sizeof *widths);
    for (size_t i = 0; i < table->count; i++)
        if (width_of(table->cells[i]) > widths[i % columns])
            widths[i % columns] = width_of(table->cells[i]);
    for (size_t first = 0; first < table->count && table->count > columns; first += columns) {
        ftr_text_printf(out, "%s%s", first ? "" : "\n", first ? "" : ftr_colour(FTR_BOLD));
        add_row(table, table->cells + first, widths, out);
        ftr_text_printf(out, "%s\n", first ? "" : ftr_colour(FTR_PLAIN));
    }
    for (size_t i = 0; i < table->count; i++)
        free(table->cells[i]);
    free(table->cells);
    free(widths);
}
