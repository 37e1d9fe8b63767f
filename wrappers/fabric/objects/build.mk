lib_fitrace_fabric_so_SOURCES += \
	wrappers/fabric/objects/av.c \
	wrappers/fabric/objects/av.h \
	wrappers/fabric/objects/close.c \
	wrappers/fabric/objects/close.h \
	wrappers/fabric/objects/cq.c \
	wrappers/fabric/objects/cq.h \
	wrappers/fabric/objects/domain.c \
	wrappers/fabric/objects/domain.h \
	wrappers/fabric/objects/endpoint.c \
	wrappers/fabric/objects/endpoint.h \
	wrappers/fabric/objects/eq.c \
	wrappers/fabric/objects/eq.h \
	wrappers/fabric/objects/error_text.c \
	wrappers/fabric/objects/error_text.h \
	wrappers/fabric/objects/names.c \
	wrappers/fabric/objects/names.h \
	wrappers/fabric/objects/object.c \
	wrappers/fabric/objects/object.h \
	wrappers/fabric/objects/shadow.c \
	wrappers/fabric/objects/shadow.h
