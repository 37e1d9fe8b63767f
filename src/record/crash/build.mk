AM_CPPFLAGS += $(LIBUNWIND_CFLAGS)

record_sources += \
	src/record/crash/actions.c \
	src/record/crash/actions.h \
	src/record/crash/activity.c \
	src/record/crash/altstack.c \
	src/record/crash/altstack.h \
	src/record/crash/delivery.c \
	src/record/crash/delivery.h \
	src/record/crash/ending.c \
	src/record/crash/ending.h \
	src/record/crash/exec.c \
	src/record/crash/exec.h \
	src/record/crash/exit_site.c \
	src/record/crash/exit_site.h \
	src/record/crash/guard.c \
	src/record/crash/guard.h \
	src/record/crash/handler.c \
	src/record/crash/handler.h \
	src/record/crash/helper.c \
	src/record/crash/helper.h \
	src/record/crash/libc.c \
	src/record/crash/libc.h \
	src/record/crash/others.c \
	src/record/crash/others.h \
	src/record/crash/report.h \
	src/record/crash/sample.c \
	src/record/crash/sample.h \
	src/record/crash/unwind.c \
	src/record/crash/unwind.h

# The parts of a report that run on the live thread and in the command.
include src/live/watch.mk
include src/cli/postmortem.mk
