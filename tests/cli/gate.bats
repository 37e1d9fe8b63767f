#!/usr/bin/env bats
# fitrace in a project's CI: --fail-on, --suppress and SARIF.
# shellcheck disable=SC2016

load ../helpers
load runs

# gated OPTION... -- ARG...
gated() {
    local options=()
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    limited fitrace run "${options[@]}" "$MPIRUN" -n 1 ./flawed "${@:2}"
}

@test "a job that passed gets one line if it has a silent fault, and keeps its status" {
    use_stack mpich
    compile flawed.c
    run -0 gated --
    assert_equal "${#lines[@]}" 1
    run -0 gated -- file request
    assert_contains "${lines[-1]}" 'the job passed, but `fitrace diagnose` has an error: '
    assert_contains "${lines[-1]}" "$(line_of flawed.c MPI_Irecv)"
    assert_contains "${lines[-1]}" "(and 1 more)"
    run -0 gated --quiet -- file
    assert_equal "$output" ""
}

@test "a large trace of a job that passed is looked at only under --check" {
    use_stack mpich
    compile flawed.c
    local script='"$0" -n 1 ./flawed file && fallocate -n -l 9M fitrace.data/latest/rank-0.journal'
    run -0 limited fitrace run sh -c "$script" "$MPIRUN"
    assert_equal "${#lines[@]}" 1
    run -0 limited fitrace run --check sh -c "$script" "$MPIRUN"
    assert_contains "${lines[-1]}" 'the job passed, but `fitrace diagnose` has a warning: '
}

@test "run --fail-on exits with 1 from that severity on, and keeps a failing status" {
    use_stack mpich
    compile flawed.c
    run -0 gated --fail-on error -- file
    assert_contains "$output" "warning: rank 0 never closed 1 file"
    run -1 gated --fail-on ' Warning' -- file
    assert_equal "${lines[-1]}" "fitrace: --fail-on warning fails: 1 finding in 1 run"
    run -3 gated --fail-on warning -- file fail
    echo leak >known
    run -0 gated --fail-on warning --suppress known -- file
    assert_contains "${lines[-1]}" "passes: no such finding in 1 run, and 1 suppressed"
}

@test "run --fail-on judges every job of a script, and does not pass one that left no trace" {
    use_stack mpich
    compile flawed.c
    run -1 limited fitrace run -q --fail-on warning \
        sh -c 'for fault in no file no no no; do "$0" -n 1 ./flawed $fault; done' "$MPIRUN"
    assert_equal "$output" "fitrace: --fail-on warning fails: 1 finding in 1 of 5 runs"
    run -2 fitrace run --fail-on error true
    assert_contains "$output" "could not check"
}

@test "bad options are refused before the command starts" {
    run -2 fitrace run --fail-on fatal touch started
    assert_contains "$output" "error, warning, note or never"
    run -2 fitrace run --suppress absent touch started
    assert_contains "$output" "absent: No such file"
    [[ ! -e started ]]
}

@test "diagnose --fail-on moves the severity that fails" {
    shared_run warned mpich flawed.c 1 file
    run -0 fitrace diagnose warned
    run -1 fitrace diagnose warned --fail-on warning
    run -1 fitrace diagnose warned --fail-on note
    shared_run both mpich flawed.c 1 file request
    run -1 fitrace diagnose both
    run -0 fitrace diagnose both --fail-on never
}

# left_by TEXT: the kinds and severities that a suppression file with that text leaves.
left_by() {
    printf '%b' "$1" >known
    fitrace diagnose both --suppress known --fail-on never --format yaml |
        sed -n 's/^ *severity: //p' | xargs
}

@test "a suppression goes by kind, and by any function, file or library on the path" {
    shared_run both mpich flawed.c 1 file request
    for line in 'leak function open_shared' 'leak function start_*' '* function start_log' \
        'leak:start_log' "leak file $(line_of flawed.c "the log's caller")"; do
        assert_equal "$line: $(left_by "$line")" "$line: error"
    done
    for line in leak 'leak function main' 'leak file flawed.c' 'leak file tests/cli/' \
        'leak file cli/*.c' 'leak library flawed*'; do
        assert_equal "$line: $(left_by "$line")" "$line: "
    done
    for line in '' deadlock 'deadlock function main' 'leak function start' 'leak file main' \
        'leak file cli*' 'leak function flawed.c' 'leak library libflawed' '# leak' \
        'leak function Log::start(int, char)' 'leak file::open'; do
        assert_equal "$line: $(left_by "$line")" "$line: error warning"
    done
}

@test "suppressing some callers of a helper leaves the others, however many there are" {
    shared_run callers mpich flawed.c 1 callers
    echo 'leak function known_*' >known
    run -1 fitrace diagnose callers --suppress known --fail-on warning
    assert_contains "$output" "5 findings suppressed"
    assert_contains "$output" "$(line_of flawed.c 'CALLER(new_one)')"
    fitrace diagnose callers --format suppressions >printed
    run -0 fitrace diagnose callers --suppress printed --fail-on warning
}

@test "suppression files work as people save them, and diagnose says how many it left out" {
    shared_run both mpich flawed.c 1 file request
    assert_equal "$(left_by '\xef\xbb\xbf  LEAK\tFunction :  "START_LOG"  # why\r\n\r\n')" error
    assert_equal "$(left_by 'Type_Mismatch\rleak function=start_log\r')" error
    echo 'leak function listen_for_news' >second
    run -0 fitrace diagnose both --suppress known --suppress second
    assert_contains "${lines[0]}" "no other fault found"
    assert_equal "${lines[1]}" "2 findings suppressed"
    run -0 fitrace diagnose both --suppress second --format json
    assert_contains "$output" '"suppressed": 1'
}

@test "a bad line of a suppression file is named" {
    printf 'leak\r\n\r\ndedlock function f\r\n' >known
    run -2 fitrace diagnose --suppress known
    assert_equal "$output" "fitrace: known:3: there is no kind of finding 'dedlock'; did you mean deadlock?"
    echo 'leak fuction f' >known
    run -2 fitrace diagnose --suppress known
    assert_contains "$output" "known:1: 'fuction' should be function, file or library"
    echo 'leak function ' >known
    run -2 fitrace diagnose --suppress known
    assert_contains "$output" "known:1: the name of a function, file or library is missing"
    printf '\xff\xfel\0e\0' >known
    run -2 fitrace diagnose --suppress known
    assert_contains "$output" "save it as UTF-8"
    run -2 fitrace diagnose --suppress /dev/zero
    assert_contains "$output" "over 1 MiB"
}

@test "every kind in the manual can be suppressed" {
    shared_run warned mpich flawed.c 1 file
    sed -n '/^## Kinds/,/^## Who/p' "$SOURCE/docs/diagnose.md" | cut -s -d '|' -f 2 |
        grep -oE '`[a-z-]+`' | tr -d '`' >known
    (($(wc -l <known) > 20))
    run -0 fitrace diagnose warned --suppress known --fail-on note
}

@test "diagnose prints the lines that suppress its findings, and no others" {
    shared_run warned mpich flawed.c 1 file
    shared_run both mpich flawed.c 1 file request
    fitrace diagnose warned --format suppressions >printed
    assert_contains "$(<printed)" $'\nleak function open_shared'
    assert_equal "$(left_by "$(<printed)")" error
}

@test "SARIF has rules, levels, lines, stacks and fingerprints that outlast an edit" {
    use_stack mpich
    mkdir 'my src'
    cp "$BATS_TEST_DIRNAME/flawed.c" 'my src/a.c'
    "$MPICC" -g 'my src/a.c' -o app
    FITRACE_RUN=old traced -n 1 ./app file request
    sed -i '1i /* one more line */' 'my src/a.c'
    "$MPICC" -g 'my src/a.c' -o app
    FITRACE_RUN=new traced -n 2 ./app request file
    check <<'END'
log = json.loads(fitrace("diagnose", "old", "--format", "sarif"))
assert log["version"] == "2.1.0"
[run] = log["runs"]
assert run["originalUriBaseIds"]["SRCROOT"]["uri"].startswith("file:///")
assert "leak" in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
results = [each for each in run["results"] if each["level"] != "note"]
assert [(each["ruleId"], each["level"]) for each in results] == [("leak", "error"), ("leak", "warning")]
[place] = results[1]["locations"]
assert place["physicalLocation"] == {
    "artifactLocation": {"uri": "my%20src/a.c", "uriBaseId": "SRCROOT"},
    "region": {"startLine": int(line_of("flawed.c", "MPI_File_open").split(":")[1])},
}
frames = [frame["location"] for frame in results[1]["stacks"][0]["frames"]]
assert [frame["logicalLocations"][0]["fullyQualifiedName"] for frame in frames] == ["open_shared", "start_log", "main"]

def prints(name):
    [run] = json.loads(fitrace("diagnose", name, "--format", "sarif"))["runs"]
    return [each["partialFingerprints"] for each in run["results"] if each["level"] != "note"]
assert prints("old") == prints("new") and prints("old")[0] != prints("old")[1]
END
}

@test "a SARIF result about no code is placed at the run, and its text stays text" {
    run -1 fitrace run -q false '{0}' '[a](b)'
    check <<'END'
[result] = json.loads(fitrace("diagnose", "--format", "sarif"))["runs"][0]["results"]
assert r"false {{0}} \[a\](b)" in result["message"]["text"]
assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].startswith("fitrace.data/false-")
END
}
