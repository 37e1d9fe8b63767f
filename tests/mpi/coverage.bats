load ../helpers

@test "every function that a library exports is wrapped, but for conversions of handles" {
    while each_stack all; do
        compile spawn.c
        ldd ./spawn | awk '/libmpi/ { print $3 }' | xargs nm -D --defined-only >theirs
        nm -D --defined-only "$LIBFITRACE" >ours
        check <<'END'
def functions(path):
    return set(re.findall(r" [TWi] (P?MPI_[A-Z]_?[a-z]\w*)", open(path).read()))


assert len(functions("theirs")) > 400
gap = functions("theirs") - functions("ours")
conversion = re.compile(r".*_(c2f|f2c|c2f08|f082c|f2f08|f082f|toint|fromint)")
assert not [name for name in gap if not conversion.fullmatch(name)], gap
END
    done
}

@test "the tables agree with each header on how every argument is passed" {
    while each_stack all; do
        echo '#include <mpi.h>' >header.c
        "$MPICC" -E -P header.c >header.i
        "$PYTHON" -B "$SOURCE/wrappers/gen/generate.py" "$SOURCE/wrappers/mpi/spec" --list >tables
        check <<'END'
def passing(parameter):
    if re.search(r"[*[]|ftr_any_function|_function\b|\bMPI_T_(enum|[cp]var_|event_)", parameter):
        return "pointer"
    kind = parameter.replace("const ", "").split()[0]
    return "int" if kind.startswith("MPI_T_") else kind


def prototypes(path):
    found = re.findall(r"\b(MPI_[A-Z]\w+) ?\(([^()]*)\)\s*(?:[;:]|__attr)", open(path).read())
    return {name: [passing(each) for each in text.split(",") if each.strip() not in ("", "void", "...")]
            for name, text in found}


theirs, ours = prototypes("header.i"), prototypes("tables")
shared = theirs.keys() & ours.keys()
assert len(shared) > 350
assert not [(name, theirs[name], ours[name]) for name in shared if theirs[name] != ours[name]], [
    (name, theirs[name], ours[name]) for name in shared if theirs[name] != ours[name]]
END
    done
}
