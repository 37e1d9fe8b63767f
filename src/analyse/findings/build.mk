libanalyse_a_SOURCES += \
	src/analyse/findings/backtrace.c \
	src/analyse/findings/backtrace.h \
	src/analyse/findings/check.h \
	src/analyse/findings/diagnosis.c \
	src/analyse/findings/diagnosis.h \
	src/analyse/findings/exception.c \
	src/analyse/findings/exception.h \
	src/analyse/findings/finding.c \
	src/analyse/findings/finding.h \
	src/analyse/findings/many_paths.c \
	src/analyse/findings/many_paths.h \
	src/analyse/findings/outcome.c \
	src/analyse/findings/outcome.h \
	src/analyse/findings/phrases.c \
	src/analyse/findings/phrases.h \
	src/analyse/findings/stacks.c \
	src/analyse/findings/stacks.h \
	src/analyse/findings/tasks.c \
	src/analyse/findings/tasks.h \
	src/analyse/findings/vote.c \
	src/analyse/findings/vote.h
