lib_fitrace_fabric_so_SOURCES += \
	wrappers/fabric/objects/av.c \
	wrappers/fabric/objects/close.c \
	wrappers/fabric/objects/cq.c \
	wrappers/fabric/objects/domain.c \
	wrappers/fabric/objects/endpoint.c \
	wrappers/fabric/objects/eq.c \
	wrappers/fabric/objects/error_text.c \
	wrappers/fabric/objects/object.c \
	wrappers/fabric/objects/object.h \
	wrappers/fabric/objects/shadow.c \
	wrappers/fabric/objects/shadow.h
