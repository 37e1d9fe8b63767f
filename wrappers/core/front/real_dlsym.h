/* The C library's own dlsym and dlvsym, which libfitrace.so interposes. Both are FTR_EARLY. */
#pragma once

typedef void *(*ftr_dlsym_function)(void *library, const char *name);
typedef void *(*ftr_dlvsym_function)(void *library, const char *name, const char *version);

ftr_dlsym_function ftr_real_dlsym(void);
ftr_dlvsym_function ftr_real_dlvsym(void);
