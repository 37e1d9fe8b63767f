bin_fitrace_SOURCES += \
	src/postmortem/frames.c \
	src/postmortem/report.c \
	src/postmortem/report.h \
	src/postmortem/sentences.c
