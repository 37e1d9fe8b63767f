#!/usr/bin/env bats
# The distribution's LAMMPS, unmodified, over libfabric: once traced and once under another tool.

load ../helpers

MELT=/usr/share/lammps/examples/melt/in.melt

imported_functions() {
    local program
    program=$(command -v lmp)
    # shellcheck disable=SC2046
    nm -D --undefined-only "$program" $(ldd "$program" | awk '/liblammps/ {print $3}') |
        grep -oE '\bMPI_\w+' | grep -vE 'Wtime|f2c|c2f' | sort -u
}

setup_file() {
    need lmp
    [[ -e $MELT ]] || missing lammps-examples
    use_stack openmpi+ofi
    cd "$BATS_FILE_TMPDIR" || return
    compile counter.c -shared -fPIC \
        "-DFUNCTIONS(X)=$(imported_functions | sed 's/.*/X(&)/' | xargs)"
    untraced -n 2 -x LD_PRELOAD="$PWD/counter" lmp -in "$MELT" >untraced.out
    traced -n 2 lmp -in "$MELT" >traced.out 2>traced.err
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
}

thermodynamics() {
    sed -n '/^ *Step /,/^Loop time/p' "$1" | sed '$d'
}

@test "LAMMPS prints the same thermodynamic output, and fitrace prints nothing" {
    assert_equal "$(thermodynamics untraced.out | wc -l)" 7
    assert_equal "$(thermodynamics traced.out)" "$(thermodynamics untraced.out)"
    refute_contains "$(<traced.err)" fitrace
}

@test "fy-tool accepts each rank's YAML" {
    need fy-tool
    for rank in 0 1; do
        limited fy-tool --testsuite "fitrace.data/latest/rank-$rank.yaml" >events
        assert_equal "$(tail -n 1 events)" -STR
    done
}

@test "PyYAML reads a whole trace, with a libfabric transfer inside each MPI_Send" {
    check <<'END'
for number in 0, 1:
    trace = rank(number)
    assert (trace[0]["event"], trace[-1]["event"]) == ("start", "end")
    assert not trace.events("dropped")
    sends = {call["id"] for call in trace.calls("MPI_Send")}
    assert len(sends) > 1000
    transfers = trace.calls(like("fi_t(send|inject).*"), ret=0)
    assert not sends - {call.get("in") for call in transfers}
END
}

@test "call counts equal those of an independent tool" {
    check <<'END'
for number in 0, 1:
    with open(f"counts-{number}") as file:
        expected = +Counter(yaml.safe_load(file))
    assert len(expected) > 10
    counted = merged("--rank", str(number)).calls(like("MPI_.*")).counts()
    assert counted == expected, (counted - expected, expected - counted)
END
}

@test "the trace of LAMMPS fits the schema" {
    need_python jsonschema
    check <<<'validate(merged())'
}

@test "no row of LAMMPS's summary is a bare offset where a symbol covers it" {
    check "$(command -v lmp)" "$(ldd "$(command -v lmp)" | awk '/liblammps/ {print $3}')" <<'END'
def functions_of(path):
    table = subprocess.run(["nm", "-DS", "--defined-only", path], capture_output=True, text=True).stdout
    rows = [line.split() for line in table.splitlines()]
    return [range(int(row[0], 16), int(row[0], 16) + int(row[1], 16)) for row in rows if len(row) == 4]

covered = {path.split("/")[-1]: functions_of(path) for path in sys.argv[1:]}
text = fitrace("summary", "--all")
for module, offset in set(re.findall(r"(\S+)\+0x([0-9a-f]+)", text)):
    assert not any(int(offset, 16) - 1 in code for code in covered.get(module, [])), (module, offset)
assert re.search(r"(?m)^LAMMPS_NS::CommBrick::forward_comm\(int\) +MPI_Send ", text)
assert "MPI_Send < LAMMPS_NS::CommBrick::forward_comm < LAMMPS_NS::Verlet::run" in text

summary = json.loads(fitrace("summary", "--format", "json"))
rows = [row for row in summary["sites"] + summary["waits"] if row["at"].startswith("liblammps")]
assert len(rows) > 30
for row in rows:
    offset = int(row["at"].split("+")[1], 16)
    assert bool(row["function"]) == any(offset - 1 in code for code in covered[row["at"].split("+")[0]]), row
END
}

@test "diagnose finds no error in LAMMPS" {
    check <<<'expect([found for found in findings() if found["severity"] == "error"], [])'
}

@test "LAMMPS giving up on bad input is a failed exit" {
    enter_scratch
    use_stack openmpi
    echo "no_such_command" >bad.in
    run ! traced -n 2 lmp -in bad.in
    check <<<'expect(findings()[0], {"kind": "failed-exit", "severity": "error"})'
}
