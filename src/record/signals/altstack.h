/* Alternate signal stacks, without which a stack overflow could not be reported. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* From now on ftr_altstack_provide() works. */
void ftr_altstack_start(void);

/* Gives the calling thread an alternate stack if it has none, until it ends. */
void ftr_altstack_provide(void);

/* False once the program has set a stack that is too small for a signal, or that lies in a local
 * variable, whose function may have returned. Such a program is well until a signal comes. */
bool ftr_altstacks_are_sound(void);

/* sigaltstack() as the program must see it: fitrace's stack counts as none. */
int ftr_altstack_change(const stack_t *stack, stack_t *old);
