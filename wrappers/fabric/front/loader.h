/* The C library's own dlsym and dlvsym, which libfitrace.so interposes. */
#pragma once

typedef void *(*ftr_dlsym_function)(void *library, const char *name);
typedef void *(*ftr_dlvsym_function)(void *library, const char *name, const char *version);

ftr_dlsym_function ftr_real_dlsym(void);
ftr_dlvsym_function ftr_real_dlvsym(void);

/* interpose.S jumps to the function that these return, with the arguments as they came. */
ftr_dlsym_function ftr_choose_dlsym(void *library, const char *name);
ftr_dlvsym_function ftr_choose_dlvsym(void *library, const char *name, const char *version);
