/* What debug information said about variables. A pack has no binaries, so it keeps the answers to
 * the questions that its diagnosis asks. Thread-safe, once they are loaded. */
#pragma once

#include "base/intmap.h"
#include "read/symbols/stack_frame.h"
#include "read/variables/variable.h"

struct ftr_kept_answer {
    uint64_t question;
    uint64_t value; /* of a question on a frame: an enum ftr_answer */
    size_t count;
    struct ftr_variable variables[];
};

/* From now on, answers are kept. */
void ftr_answers_keep(void);
const struct ftr_intmap *ftr_answers_kept(void); /* by question */
void ftr_answers_add(uint64_t question, uint64_t value, const struct ftr_variable *variables,
                     size_t count);

/* These take the answer that debug information gave. For the frames of a pack they give the kept
 * answer instead, if there is one. `about` tells the questions on one frame apart. */
uint64_t ftr_answer_on_frame(const struct ftr_stack_frame *frame, uint64_t about, uint64_t value);
void ftr_answer_on_address(const struct ftr_stack_frame *frames, size_t count, uint64_t address,
                           struct ftr_variables *found);
