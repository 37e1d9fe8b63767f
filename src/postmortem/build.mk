bin_fitrace_SOURCES += \
	src/postmortem/frames.c \
	src/postmortem/frames.h \
	src/postmortem/report.c \
	src/postmortem/report.h \
	src/postmortem/sentences.c \
	src/postmortem/sentences.h
