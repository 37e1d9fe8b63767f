lib_libfitrace_so_SOURCES += \
	src/record/acquire.h \
	src/record/exec.c \
	src/record/exec.h \
	src/record/exit.c \
	src/record/exit.h \
	src/record/process.c \
	src/record/process.h \
	src/record/rank.c \
	src/record/rank.h \
	src/record/start_facts.c \
	src/record/start_facts.h

include src/record/calls/build.mk
include src/record/crash/build.mk
include src/record/encoding/build.mk
include src/record/handles/build.mk
include src/record/identity/build.mk
include src/record/journal/build.mk
include src/record/launcher/build.mk
include src/record/loader/build.mk
include src/record/paths/build.mk
include src/record/placement/build.mk
include src/record/python/build.mk
include src/record/runtime/build.mk
include src/record/samples/build.mk
include src/record/signals/build.mk
include src/record/watch/build.mk
