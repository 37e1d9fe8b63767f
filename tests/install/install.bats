#!/usr/bin/env bats
# What make install and make dist do with the tree that is already built.

load ../helpers

commands() {
    source "$SOURCE/docs/shell/completion.bash"
    _fitrace_commands fitrace
}

# Prints what bash would offer for the last word.
offered() {
    source "$SOURCE/docs/shell/completion.bash"
    COMP_WORDS=(fitrace "$@") COMP_CWORD=$#
    _fitrace fitrace "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

@test "a staged installation is complete, and make uninstall leaves nothing of it" {
    make_in "$BUILD" install prefix=/opt/p DESTDIR="$PWD/stage"
    for file in bin/fitrace lib/libfitrace.so lib/fitrace/live.so share/man/man1/fitrace.1 \
        share/bash-completion/completions/fitrace share/fitrace/trace-item.schema.json \
        share/doc/fitrace/install.md; do
        [[ -s stage/opt/p/$file ]] || fail "$file was not installed"
    done
    make_in "$BUILD" uninstall prefix=/opt/p DESTDIR="$PWD/stage"
    assert_equal "$(find stage/opt ! -type d -o -name '*fitrace*')" ""
}

@test "libfitrace.so needs libc alone, and nothing needs MPI, libfabric or a fixed path" {
    assert_equal "$(objdump -p "$LIBFITRACE" | awk '/NEEDED/ && !/ (libc|libdl|libpthread|ld-linux.*)\.so/')" ""
    assert_equal "$(objdump -p "$BUILD"/bin/fitrace "$BUILD"/lib/fitrace/*.so |
        awk '/NEEDED.*lib(mpi|fabric)|R(UN)?PATH/')" ""
}

@test "the tarball holds every file of the checkout" {
    [[ -e $SOURCE/.git ]] || skip "this is not a checkout"
    make_in "$BUILD" distdir distdir="$PWD/shipped"
    assert_equal "$(git -C "$SOURCE" ls-files | grep -v '\.gitignore$' | sort |
        comm -23 - <(find shipped -type f -printf '%P\n' | sort))" ""
}

@test "completion offers commands, options, their values and runs" {
    mkdir run1
    touch run.txt
    assert_equal "$(offered diag)" diagnose
    assert_equal "$(offered yaml --la)" --last
    assert_equal "$(offered yaml --last '')" ""
    assert_equal "$(offered yaml --errors ru)" run1
    assert_equal "$(offered summary --format j)" json
    assert_equal "$(offered export --to = o)" otf2
    assert_contains "$(offered run slee)" sleep
}

@test "the man pages name every command, option and setting" {
    need mandoc
    source "$SOURCE/docs/shell/completion.bash"
    local page command option setting
    page=$(mandoc -T ascii -O width=1000 "$SOURCE/docs/man/fitrace.1" | sed 's/.\x08//g')
    assert_contains "$(commands)" diagnose
    for command in $(commands); do
        section=$(sed -n "/^   $command\$/,/^ \{0,3\}[a-zA-Z]/p" <<<"$page")
        [[ $section ]] || fail "fitrace.1 has no section on $command"
        options=$(_fitrace_options fitrace "$command" | cut -d ' ' -f 1)
        assert_contains "$options" --help
        for option in $options; do
            [[ $option == --help ]] || assert_contains "$section" "$option"
        done
    done
    settings=$(grep -oP '^\| `\KFITRACE_[A-Z_]+' "$SOURCE/docs/settings.md")
    for setting in $settings; do
        grep -qw "$setting" "$SOURCE/docs/man/libfitrace.7" || fail "libfitrace.7 lacks $setting"
    done
}

@test "the module file works from a moved prefix" {
    full_only "needs environment modules"
    [[ -e /usr/share/modules/init/bash ]] || missing environment-modules
    make_in "$BUILD" install prefix="$PWD/first"
    mv first moved
    # shellcheck disable=SC2016
    run -0 limited bash -c 'source /usr/share/modules/init/bash
        module use "$PWD/moved/share/modulefiles" && module load fitrace
        command -v fitrace; echo "$MANPATH"; LD_PRELOAD=libfitrace.so cat /proc/self/maps'
    assert_contains "$output" "$PWD/moved/bin/fitrace"
    assert_contains "$output" "$PWD/moved/share/man:"
    assert_contains "$output" "$PWD/moved/lib/libfitrace.so"
}
