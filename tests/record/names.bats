#!/usr/bin/env bats
# Stripped code gets the best names that can be found for it.

load ../helpers

# strip_program FLAG...: makes ./app, and moves its debug information to kept/app.debug.
strip_program() {
    use_stack openmpi
    compile named.c -O0 -rdynamic "$@"
    mkdir kept
    objcopy --only-keep-debug named kept/app.debug
    strip -o app named
}

run_program() {
    OMPI_MCA_odls_base_sigkill_timeout=0 run ! traced -n 1 ./app
}

# assert_frames FUNCTION FUNCTION lines|bare: the two innermost frames of the abort.
assert_frames() {
    check "$@" <<'END'
frames = merged().event("error")["backtrace"][:2]
expect([str(frame["function"]) for frame in frames], sys.argv[1:3])
expect([frame["line"] and f"named.c:{frame['line']}" for frame in frames],
       [line_of("named.c", f"/* {mark}") if sys.argv[3] == "lines" else None
        for mark in ("inner", "outer")])
END
}

@test "a symbol names only the code that it covers, and a debug file may come later" {
    strip_program -Wl,--build-id
    run_program
    assert_frames None exported bare
    mv kept/app.debug .
    assert_frames hidden exported lines
}

@test "a debug link serves a program with no build id, if its checksum fits" {
    strip_program -Wl,--build-id=none
    objcopy --add-gnu-debuglink=kept/app.debug app
    run_program
    cp kept/app.debug .
    assert_frames hidden exported lines
    echo >>app.debug
    assert_frames None exported bare
}

@test "MiniDebugInfo names local functions" {
    need xz
    strip_program -Wl,--build-id
    objcopy --strip-all --keep-symbol=hidden kept/app.debug kept/mini
    xz kept/mini
    objcopy --add-section .gnu_debugdata=kept/mini.xz app
    run_program
    assert_contains "$output" "abort: MPI_Abort with code 3 in hidden"
    assert_frames hidden exported bare
}

# debuginfod itself cannot be told to listen on loopback alone.
@test "a command asks debuginfod, and a job never does (a web server stands in for it)" {
    "$PYTHON" -c 'import ctypes; ctypes.CDLL("libdebuginfod.so.1")' || missing libdebuginfod1
    strip_program -Wl,--build-id=0x0123456789abcdef
    mkdir -p served/buildid/0123456789abcdef
    mv kept/app.debug served/buildid/0123456789abcdef/debuginfo
    local port
    port=$(free_port)
    background limited "$PYTHON" -m http.server -b 127.0.0.1 -d served "$port" 2>requests
    eventually bash -c ": </dev/tcp/127.0.0.1/$port"
    export DEBUGINFOD_URLS=http://127.0.0.1:$port DEBUGINFOD_CACHE_PATH=$PWD/cache no_proxy=127.0.0.1
    OMPI_MCA_odls_base_sigkill_timeout=0 run ! limited fitrace run "$MPIRUN" -n 1 ./app
    assert_contains "$output" "abort: MPI_Abort with code 3 at app+0x"
    DEBUGINFOD_URLS='' assert_frames None exported bare
    refute_contains "$(<requests)" buildid
    assert_frames hidden exported lines
}
