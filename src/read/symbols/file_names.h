/* Short names for source files, which tell apart those with one base name. */
#pragma once

/* "util.c", or as much of the path as sets it apart from every other that this process has asked
 * about, such as "io/util.c". So ask about all files once before using a name. The result lasts as
 * long as the process. Thread-safe. */
const char *ftr_file_name(const char *path);

/* Asks about the files of all the reader's sites, and of the frames whose lines it has. */
struct ftr_reader;
void ftr_reader_learn_files(struct ftr_reader *reader);
