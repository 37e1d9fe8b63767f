load ../helpers
load ../cli/runs

sample_runs() {
    "$PYTHON" "$BATS_TEST_DIRNAME/sample_runs.py" fitrace.data "$@"
}

listed() {
    fitrace list --format json | jq -r "[.runs[] | $1] | join(\" \")"
}

@test "list shows each run's command, ranks, size and ending, and clean spares the live one" {
    need jq
    use_stack openmpi
    compile ../cli/exchange.c
    FITRACE_RUN=good traced -n 2 ./exchange "two words"
    FITRACE_RUN=wrong run -3 limited fitrace run sh -c "$MPIRUN -n 2 ./exchange; exit 3"
    FITRACE_RUN=crash ENDING=crash run traced -n 2 ./exchange
    FITRACE_RUN=typo run -127 fitrace run ./missing
    FITRACE_RUN=hang ROUNDS=3 ENDING=deadlock background traced -n 2 ./exchange
    eventually both_ranks_are_blocked
    assert_equal "$(listed '"\(.name):\(.ranks):\(.ending)"')" \
        "good:2:finished wrong:2:failed crash:2:crashed typo:0:failed hang:2:running"
    assert_contains "$(listed .command)" "./exchange 'two words' sh -c '$MPIRUN -n 2"
    assert_equal "$(listed 'select(.name == "good").bytes')" \
        "$(find fitrace.data/good -type f -printf '%b\n' | awk '{sum += $1 * 512} END {print sum}')"
    assert_contains "$(fitrace list .)" "5 runs in ./fitrace.data"

    run -0 fitrace clean --keep 0
    assert_contains "$output" ": it is running"
    assert_equal "$(ls fitrace.data)" $'hang\nlatest'
    stop_background_jobs
    eventually bash -c 'fitrace list | grep -q killed' || fail "$(fitrace list)"
    fitrace clean --max-size 0
    assert_equal "$(ls -A fitrace.data)" ""
}

@test "clean removes by age, count or size, and a dry run only says so" {
    need jq
    sample_runs e:1 d:30 c:50 b:200 a:400
    ln -s a fitrace.data/latest
    find fitrace.data -printf '%p %s %T@\n' >before
    run -0 fitrace clean --dry-run --older-than "1 Week"
    assert_contains "$output" "Would remove 2 of 5 runs"
    assert_equal "$(fitrace clean -n --keep 4 --format json | jq -r '.removed[].name')" a
    find fitrace.data -printf '%p %s %T@\n' | diff before -

    fitrace clean --older-than 7d
    assert_equal "$(listed .name)" "c d e"
    assert_equal "$(readlink fitrace.data/latest)" e
    fitrace clean fitrace.data --keep 2 --older-than 30d
    assert_equal "$(listed .name)" "d e"
    fitrace clean --max-size "$(listed 'select(.name == "e").bytes * 1.5 / 1024') KiB"
    assert_equal "$(listed .name)" e
}

@test "clean refuses a limit that may not mean what it says" {
    sample_runs a:400
    for limit in "" --older-than=30 --older-than=off --keep=-1 --max-size=big "--keep=0 missing" \
        "--keep=0 fitrace.data/a"; do
        # shellcheck disable=SC2086
        run -2 fitrace clean $limit
    done
    [[ -e fitrace.data/a/rank-0.journal ]]
}

@test "clean spares a run that starts, or that may be live on another host" {
    need jq
    sample_runs lost:30:open suspended:5:open ahead:-1:open
    mkdir fitrace.data/entered
    printf '%016x %016x 0 0 %x 0\n' 1 1 "$(date +%s)" >fitrace.data/entered/.jobs
    ln -s .starting fitrace.data/latest
    run -0 fitrace clean --keep 0
    assert_contains "$output" "may still be running on another host"
    assert_equal "$(listed '"\(.name):\(.ending)"')" "suspended:silent entered:starting ahead:running"
    assert_equal "$(readlink fitrace.data/latest)" .starting
}

@test "clean leaves what is not fitrace's, and follows no link" {
    sample_runs a:9 b:8 outside:7
    mv fitrace.data/outside .
    mkdir fitrace.data/mine fitrace.data/a/plots fitrace.data/b/world-1
    cp outside/rank-0.journal fitrace.data/b/world-1
    echo text | tee fitrace.data/a/{notes.txt,input.yaml,my.journal} fitrace.data/mine/{.jobs,rank-0.yaml}
    ln -s ../outside fitrace.data/linked
    ln -s ../../outside fitrace.data/a/world-1
    ln -s ../../outside/rank-0.journal fitrace.data/a/rank-7.journal
    find outside >before
    run -0 fitrace clean --keep 0
    assert_contains "$output" "its folder stays"
    find outside | diff before -
    assert_equal "$(cd fitrace.data && find . -mindepth 1 -printf '%P\n' | LC_ALL=C sort | xargs)" \
        "a a/input.yaml a/my.journal a/notes.txt a/plots a/rank-7.journal a/world-1 linked mine \
mine/.jobs mine/rank-0.yaml"
    assert_equal "$(fitrace list)" "No runs in fitrace.data"
}
