/* Operations in numbered groups, each in the order of their `serial`. Every function but the last
 * takes logarithmic time. A zeroed index is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct op;

struct op_index {
    struct op_index_node *root;
    size_t count;
};

/* A group must not hold one serial twice, and what is removed must be there. */
void ftr_index_add(struct op_index *index, int64_t group, int64_t serial, struct op *op);
void ftr_index_remove(struct op_index *index, int64_t group, int64_t serial);

/* The group's nearest operation on that side of the serial, or NULL. */
struct op *ftr_index_after(const struct op_index *index, int64_t group, int64_t serial);
struct op *ftr_index_before(const struct op_index *index, int64_t group, int64_t serial);

void ftr_index_clear(struct op_index *index);
