lib_libfitrace_so_SOURCES += \
	src/record/crash/activity.c \
	src/record/crash/exec.c \
	src/record/crash/exec.h \
	src/record/crash/exit_site.c \
	src/record/crash/exit_site.h \
	src/record/crash/guard.c \
	src/record/crash/guard.h \
	src/record/crash/helper.c \
	src/record/crash/helper.h \
	src/record/crash/report.h \
	src/record/crash/sample.c \
	src/record/crash/sample.h \
	src/record/crash/shutdown.c \
	src/record/crash/shutdown.h \
	src/record/crash/unwind.c \
	src/record/crash/unwind.h

AM_CPPFLAGS += $(LIBUNWIND_CFLAGS)
