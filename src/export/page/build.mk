bin_fitrace_SOURCES += \
	src/export/page/attributes.c \
	src/export/page/attributes.h \
	src/export/page/files.S \
	src/export/page/lane.c \
	src/export/page/lane.h \
	src/export/page/page.c \
	src/export/page/timeline.c \
	src/export/page/timeline.h

page_files = \
	src/export/page/common.js \
	src/export/page/heat.js \
	src/export/page/layers.js \
	src/export/page/page.css \
	src/export/page/page.html \
	src/export/page/page.js \
	src/export/page/timeline.js
EXTRA_DIST += $(page_files)
src/export/page/files.$(OBJEXT): $(page_files)
