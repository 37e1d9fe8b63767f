/* Compares what two processes ran with: provider, libraries, settings and attributes. */
#pragma once

#include "analyse/diff/pair.h"

void ftr_compare_setup(struct ftr_pair *pair); /* after ftr_compare_calls() */
