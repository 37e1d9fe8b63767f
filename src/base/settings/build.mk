libcommon_a_SOURCES += \
	src/base/settings/call_names.c \
	src/base/settings/call_names.h \
	src/base/settings/options.c \
	src/base/settings/options.h \
	src/base/settings/ranks.c \
	src/base/settings/secret.c \
	src/base/settings/secret.h \
	src/base/settings/typos.c \
	src/base/settings/typos.h
