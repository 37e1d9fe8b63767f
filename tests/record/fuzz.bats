load ../helpers
load sends

# FUZZ_SECONDS=600 TEST_FULL=1 bats tests/record/fuzz.bats fuzzes for longer.
@test "the reader survives fuzzing under ASan and UBSan" {
    full_only "needs a sanitized build"
    need clang
    local sources=("$SOURCE"/src/{base,base/settings,format,read/{file,journal,render}}/*.c
        "$SOURCE/src/read/symbols/file_names.c")
    clang -g -O1 -std=gnu11 -D_GNU_SOURCE -I"$SOURCE/src" -I"$BUILD/generated" \
        -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -o fuzz "$SOURCE/tests/record/fuzz_reader.c" "${sources[@]}"

    export FITRACE_MAX_SIZE=256K FITRACE_YAML=off
    traced -n 1 ./sends 4 longjmp
    run traced -n 1 ./sends 2500 kill
    use_stack openmpi+ofi
    OUTPUT=hello compile ../harness/hello.c
    traced -n 2 ./hello
    mkdir seeds
    for journal in fitrace.data/*/*.journal "$SOURCE"/tests/record/format-*/*.journal; do
        "$PYTHON" "$SOURCE/tests/record/pack_journal.py" "$journal" >"$(mktemp seeds/XXXXXX)"
    done
    LIMIT=$((${FUZZ_SECONDS:-15} + 120)) limited ./fuzz -seed=1 -max_total_time="${FUZZ_SECONDS:-15}" \
        -timeout=20 -rss_limit_mb=1024 -max_len=65536 -artifact_prefix="$BUILD/fuzz-" seeds 2>log ||
        fail "$(tail -n 60 log)"
    grep "^Done" log | sed "s/^/# /" >&3
}
