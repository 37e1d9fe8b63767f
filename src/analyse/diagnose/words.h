/* Phrases for messages. Each result lasts until sixteen more have been made. */
#pragma once

#include "analyse/match.h"

/* "rank 3", "rank 3 of world 1", or "process 4711 on node07" */
const char *ftr_say_party(const struct ftr_party *party);
/* "rank 3", "ranks 0 and 1", "ranks 2-511" or "ranks 0, 4-7"; sorts `ranks` */
const char *ftr_say_ranks(int *ranks, size_t count);
const char *ftr_say_duration(int64_t ns);                    /* "58 s", "3.2 s", "40 ms" */
const char *ftr_say_count(uint64_t count, const char *noun); /* "1 byte", "80 bytes" */
const char *ftr_say_text(const char *text);                  /* a program's text, made printable */
const char *ftr_say_value(struct ftr_value value); /* a string, name, constant or number */
const char *ftr_say_comm(const struct ftr_comm *comm);
const char *ftr_say(const char *format, ...) FTR_PRINTF(1, 2);
