load ../helpers
load runs

# Prints all that the commands say of a run, but for where it lies.
everything_about() {
    local command
    for command in diagnose summary stacks yaml; do
        fitrace "$command" --format json "$1" || (($? == 1))
    done
    fitrace diagnose "$1" || (($? == 1))
}

# packs_whole BINARY...: the latest run reads the same from a pack, once it and these are gone.
packs_whole() {
    everything_about latest >folder.out
    fitrace pack -o run.pack
    rm -r fitrace.data "$@"
    everything_about run.pack >pack.out
    diff folder.out pack.out
}

# Runs a job whose user, folder and argument have names that nothing else has.
private_job() {
    mkdir -p "secret project/home/bertrand"
    mv "${@: -1}" "secret project/home/bertrand"
    (cd "secret project/home/bertrand" && FITRACE_DIR=$OLDPWD/fitrace.data USER=bertrand \
        FITRACE_RUN=moonshot limited fitrace run "$MPIRUN" -n 2 "$@" plutonium) || true
}

holds_nothing_private() {
    local words="bertrand|secret project|plutonium|moonshot|idle-machine|example\.org|192\.0\.2|fe80:"
    zstd -dc "$1" >plain.tar
    assert_equal "$(grep -aoiE "$words|$PWD|$BUILD|$SOURCE" plain.tar)" ""
    # A short name turns up by chance among raw bytes.
    ((${#HOSTNAME} < 6)) || assert_equal "$(grep -aoF "$HOSTNAME" plain.tar)" ""
    assert_equal "$(fitrace yaml "$1" | grep -wF "$HOSTNAME")" ""
    assert_equal "$(tar -tvf plain.tar | awk '{print $1, $2}' | sort -u)" "-rw------- 0/0"
}

# make_tar FILE: runs the Python on standard input, which adds members with add().
make_tar() {
    "$PYTHON" -c 'import io, sys, tarfile
tar = tarfile.open(fileobj=sys.stdout.buffer, mode="w|", format=tarfile.GNU_FORMAT)
def add(name, data=b"", **fields):
    member = tarfile.TarInfo(name)
    member.size = len(data)
    for key, value in fields.items():
        setattr(member, key, value)
    tar.addfile(member, io.BytesIO(data))
exec(sys.stdin.read())
tar.close()' | zstd -qf -o "$1"
}

@test "a crash reads the same from its pack, and an anonymised pack names nothing" {
    need zstd
    while each_stack; do
        compile private.c
        private_job ./private
        USER=bertrand fitrace pack --anonymize -o anonymous.pack
        packs_whole "secret project"
        assert_contains "$(fitrace diagnose run.pack)" "$(line_of private.c "the crash")"
        assert_equal "$(stat -c %a run.pack)" 600
        holds_nothing_private anonymous.pack
        check "$(line_of private.c "the crash")" <<'END'
plain, hidden = (merged(name) for name in ("run.pack", "anonymous.pack"))
shape = lambda trace: [[item.get(key) for key in ("t", "call", "event", "repeat", "at")] for item in trace]
assert shape(plain) == shape(hidden)
expect(findings("anonymous.pack")[0], {"kind": "crash", "ranks": [1], "sites": lambda sites: sys.argv[1] in sites})
expect(hidden.event("start", rank=0), {"host": "host1", "command": ["./private", "arg1"]})
expect(hidden.call("MPI_Get_processor_name", rank=0), {"args": {"name": "host1"}})
expect(hidden.call("MPI_Comm_set_name", rank=0), {"args": {"comm_name": like(r"user\d on host1")}})
END
    done
}

@test "a Python exception reads the same from its pack, and is anonymised" {
    need zstd
    need_python mpi4py
    use_stack openmpi
    cp "$BATS_TEST_DIRNAME/private.py" .
    private_job "$PYTHON" -m mpi4py private.py
    USER=bertrand fitrace pack --anonymise -o anonymous.pack
    packs_whole "secret project"
    holds_nothing_private anonymous.pack
    run -1 fitrace diagnose anonymous.pack
    assert_contains "$output" "$(line_of private.py "raise OSError")"
    [[ $output =~ OSError:\ no\ arg[0-9]\ on\ host1\ for\ user[0-9]\ in\ /name ]] || fail "$output"
}

@test "a Fortran run reads the same from its pack" {
    full_only
    use_stack openmpi
    compile ../crash/fail.f90
    run limited fitrace run "$MPIRUN" -n 2 ./fail
    packs_whole fail
    assert_contains "$(fitrace diagnose run.pack)" "fail.f90:"
}

@test "a finding that needs the types of variables survives in a pack" {
    use_stack openmpi
    compile ../diagnose/variables/variables.c
    run traced -n 2 ./variables
    fitrace pack --anonymise -o anonymous.pack
    packs_whole variables
    fitrace pack -o again.pack run.pack
    assert_contains "$(<pack.out)" buffer-type
    for pack in anonymous.pack again.pack; do
        assert_same_output "$(fitrace diagnose "$pack" | grep -v "ead run")" \
            "$(fitrace diagnose run.pack | grep -v "ead run")"
    done
}

@test "a run that dropped calls has the same summary in its pack" {
    full_only
    use_stack openmpi
    compile exchange.c
    FITRACE_MAX_SIZE=256K FITRACE_YAML=off ROUNDS=15000 traced -n 2 ./exchange
    fitrace pack -o run.pack
    assert_contains "$(fitrace diagnose run.pack)" "calls were dropped"
    for command in summary diagnose "diagnose --quick"; do
        # shellcheck disable=SC2086
        assert_same_output "$(fitrace $command run.pack)" "$(fitrace $command)"
    done
}

@test "a hang is packed while it lasts, and again once it was killed" {
    use_stack openmpi
    start_deadlock
    eventually bash -c 'fitrace pack -o live.pack && fitrace diagnose live.pack | grep -q deadlock'
    fitrace diagnose live.pack >while-live.out || true
    stop_background_jobs
    eventually bash -c '! fitrace list | grep -q running'
    packs_whole exchange
    assert_contains "$(fitrace diagnose run.pack)" deadlock
    assert_same_output "$(fitrace diagnose live.pack)" "$(<while-live.out)"
    limited fitrace yaml --follow --last 1 live.pack
}

@test "libfabric's peers are still matched in an anonymised pack" {
    full_only
    shared_run fabric openmpi+ofi traffic.c 3
    fitrace pack --anonymise -o anonymous.pack fabric
    assert_same_output "$(fitrace yaml anonymous.pack | grep -o 'peer_rank: [0-9]*' | sort | uniq -c)" \
        "$(fitrace yaml fabric | grep -o 'peer_rank: [0-9]*' | sort | uniq -c)"
}

@test "a run of format 1, a damaged run and a command that failed are packed whole" {
    mkdir fitrace.data
    cp -r "$SOURCE/tests/record/format-1" fitrace.data/latest
    packs_whole
    mkdir fitrace.data
    cp -r "$SOURCE/tests/record/format-1" fitrace.data/latest
    truncate -s 60000 fitrace.data/latest/rank-1.journal
    packs_whole
    assert_contains "$(fitrace yaml run.pack)" "reason: damaged"
    run -1 fitrace run false
    fitrace pack
    run -1 fitrace diagnose fitrace.pack
    assert_contains "$output" "\`false\` exited with status 1"
}

@test "every command reads a pack, opens no file that it names, and leaves nothing behind" {
    need strace
    shared_run plain openmpi exchange.c 2
    fitrace pack -o - plain >run.pack
    mkdir scratch
    for command in diagnose "diagnose --format sarif" summary stacks yaml "diff run.pack" \
        "report -o -" "export --to chrome -o -" "pack -o -"; do
        # shellcheck disable=SC2086
        TMPDIR=$PWD/scratch DEBUGINFOD_URLS=file://$PWD/no-server \
            strace -f -e trace=%file,%network -o calls fitrace $command run.pack >out
        [[ -s out ]]
        run -1 grep -E "exchange|libmpi|/usr/lib/debug|no-server|debuginfod|socket|\.journal" calls
        assert_equal "$(ls -A scratch)" ""
    done
    TMPDIR=$PWD/missing run -2 fitrace summary run.pack
    assert_contains "$output" "Set TMPDIR"
    run -2 fitrace pack -o run.pack run.pack
    run -2 fitrace pack -o /dev/full plain
    assert_contains "$output" "No space left"
}

@test "a pack with paths that lead out, links or a huge expansion is refused" {
    need zstd
    refused() {
        make_tar bad.pack <<<"$1"
        LIMIT=20 run -2 limited fitrace diagnose bad.pack
        assert_contains "$output" "$2"
    }
    refused 'add("run/../escaped.journal", b"x")' "leads outside"
    refused "add('$PWD/escaped.journal', b'x')" "leads outside"
    refused 'add("run/rank-0.journal", type=tarfile.SYMTYPE, linkname="other")' "a link"
    refused 'add("run/rank-0.journal", type=tarfile.LNKTYPE, linkname="other")' "a link"
    refused 'add("run/rank-0.journal", type=tarfile.FIFOTYPE)' "special file"
    refused 'big = tarfile.TarInfo("run/rank-0.journal"); big.size = 1 << 40; tar.addfile(big)' expands
    refused 'for i in range(4): add(f"run/rank-{i}.journal", bytes(100 << 20))' expands
    refused 'add("run/rank-0.journal", b"text")' "not a fitrace journal"
    refused 'pass' "no run in"
    [[ ! -e escaped.journal ]]

    fitrace pack "$SOURCE/tests/record/format-1"
    zstd -qf fitrace.pack -o twice.pack
    truncate -s -300 fitrace.pack
    for pack in twice.pack fitrace.pack; do
        run -2 fitrace diagnose "$pack"
        assert_contains "$output" "cut off or damaged"
    done
}

@test "no library that a job loads needs libarchive" {
    run -1 grep -l 'libarchive\.so' "$BUILD"/lib/*.so "$BUILD"/lib/fitrace/*.so
}
