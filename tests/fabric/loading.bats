load common

load_it() {
    compile_plain loading.c -ldl
    FI_PROVIDER=udp preloaded "${library[@]}" ./loading "$1"
}

@test "a libfabric from dlopen is traced through dlsym and dlvsym, also when loaded again" {
    for how in dlsym dlvsym; do
        load_it "$how"
        check <<'END'
assert merged().names() == ["fi_getinfo", "fi_fabric", "fi_close", "fi_freeinfo"] * 2
END
    done
}

@test "hints are read no further than their symbol version has them" {
    use_libfabric_2
    load_it oldest
    check <<'END'
trace = merged()
assert "nic" not in trace.event("attr", name_=trace.call("fi_getinfo")["args"]["hints"])["fi_info"]
END
}

@test "a plug-in's own libfabric is found, and one out of reach is named" {
    OUTPUT=plugin.so compile_plain plugin.c -shared -fPIC -lfabric
    load_it plugin
    check <<<'merged().call("fi_getinfo", ret=0, at=line_of("plugin.c", "fi_getinfo"))'
    run -0 load_it deepbind
    assert_contains "$output" "cannot be traced"
}

@test "a process without libfabric finds none, and RTLD_NEXT starts at the caller" {
    assert_equal "$(load_it absent | xargs)" "fi_getinfo absent dlerror set"
    assert_equal "$(load_it next)" "libfitrace.so libfitrace.so"
    [[ ! -e fitrace.data ]]
}

@test "a part of fitrace that is missing or broken costs one line, and never the job" {
    compile_plain transfers.c -lfabric
    for part in fabric live; do
        for damage in "rm" "truncate -s 0" "truncate -s 5000" "cp $SOURCE/configure.ac"; do
            rm -rf copy fitrace.data
            mkdir copy
            cp -r "$BUILD/lib" copy
            $damage "copy/lib/fitrace/$part.so"
            LIBFITRACE=$PWD/copy/lib/libfitrace.so run -0 preloaded ./transfers tagged
            assert_equal "${#lines[@]}" 1
            assert_contains "$output" "[fitrace rank -1] cannot load a part of fitrace: "
            [[ $part == fabric ]] || check <<<'merged().call("fi_tsend", ret=0)'
        done
    done
}
