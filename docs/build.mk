dist_doc_DATA = CONTRIBUTING.md LICENSE NEWS.md docs/report.png $(srcdir)/docs/*.md
dist_pkgdata_DATA = docs/trace-item.schema.json
dist_man_MANS = docs/man/fitrace.1 docs/man/libfitrace.7

exampledir = $(docdir)/examples
dist_example_DATA = docs/examples/relax.c docs/examples/save.c \
	docs/examples/crash.c docs/examples/halo.c docs/examples/ring.c

completiondir = $(datadir)/bash-completion/completions
modulefiledir = $(datadir)/modulefiles/fitrace
from_modulefile = realpath -ms --relative-to='$(modulefiledir)'

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)' '$(DESTDIR)$(modulefiledir)'
	$(INSTALL_DATA) $(srcdir)/docs/shell/completion.bash '$(DESTDIR)$(completiondir)/fitrace'
	sed -e "s|@bindir[@]|$$($(from_modulefile) '$(bindir)')|" \
	    -e "s|@libdir[@]|$$($(from_modulefile) '$(libdir)')|" \
	    -e "s|@mandir[@]|$$($(from_modulefile) '$(mandir)')|" \
	    $(srcdir)/docs/shell/modulefile.in > '$(DESTDIR)$(modulefiledir)/$(VERSION)'
	chmod 644 '$(DESTDIR)$(modulefiledir)/$(VERSION)'

uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/fitrace' '$(DESTDIR)$(modulefiledir)/$(VERSION)'

uninstall-hook:
	for folder in '$(moduledir)' '$(modulefiledir)' '$(exampledir)' '$(docdir)' '$(pkgdatadir)'; do \
	    rmdir "$(DESTDIR)$$folder" 2>/dev/null || true; \
	done

EXTRA_DIST += docs/examples/demo.sh docs/shell/completion.bash docs/shell/modulefile.in
