libread_a_SOURCES += \
	src/read/variables/answers.c \
	src/read/variables/answers.h \
	src/read/variables/frame_base.c \
	src/read/variables/frame_base.h \
	src/read/variables/functions.c \
	src/read/variables/functions.h \
	src/read/variables/slots.c \
	src/read/variables/slots.h \
	src/read/variables/type.h \
	src/read/variables/types.c \
	src/read/variables/types.h \
	src/read/variables/variable.h \
	src/read/variables/variables.c \
	src/read/variables/variables.h
