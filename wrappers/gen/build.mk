generator = \
	wrappers/gen/body.py \
	wrappers/gen/descriptors.py \
	wrappers/gen/fabric/__init__.py \
	wrappers/gen/fabric/hints.py \
	wrappers/gen/fabric/layer.py \
	wrappers/gen/fabric/transfers.py \
	wrappers/gen/generate.py \
	wrappers/gen/grammar.py \
	wrappers/gen/kinds.py \
	wrappers/gen/layer.py \
	wrappers/gen/mpi/__init__.py \
	wrappers/gen/mpi/check.py \
	wrappers/gen/mpi/forms.py \
	wrappers/gen/mpi/handles.py \
	wrappers/gen/mpi/layer.py \
	wrappers/gen/mpi/requests.py \
	wrappers/gen/mpi/roles.py \
	wrappers/gen/roles.py \
	wrappers/gen/structs.py \
	wrappers/gen/stubs.py \
	wrappers/gen/tables.py \
	wrappers/gen/ucx/__init__.py \
	wrappers/gen/ucx/layer.py \
	$(role_table)

# The recipe for generated/LAYER/names.inc, which makes the rest of that folder too.
generate_layer = $(AM_V_GEN)$(PYTHON) -B $(srcdir)/wrappers/gen/generate.py \
	$(srcdir)/wrappers/$(@D:generated/%=%)/spec $(@D)

generated/call_names.inc: $(layers)
	$(AM_V_GEN)$(MKDIR_P) generated && cat $^ >$@

src/base/settings/call_names.$(OBJEXT): generated/call_names.inc
BUILT_SOURCES += generated/call_names.inc
CLEANFILES += generated/call_names.inc
EXTRA_DIST += $(generator) $(layers)
