EXTRA_DIST += \
	wrappers/gen/descriptors.py \
	wrappers/gen/spec.py
