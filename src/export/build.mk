bin_fitrace_SOURCES += \
	src/export/chrome.c \
	src/export/export.h \
	src/export/folded.c \
	src/export/nest.c \
	src/export/nest.h \
	src/export/sarif.c

include src/export/otf2/build.mk
include src/export/page/build.mk
