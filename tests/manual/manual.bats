#!/usr/bin/env bats
# The README and docs/ name only what exists, and show what is really printed.

load ../helpers

PYTHONPATH+=:$BATS_TEST_DIRNAME

@test "links, their headings and the files that pages name exist" {
    check <<'END'
from pages import *
for page in PAGES:
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name} links to {path}"
        assert not heading or heading in anchors(target), f"{page.name} links to {path}#{heading}"
made_by_reader = {"adding-a-check.md": "/large_tag", "adding-a-layer.md": "wrappers/toy/"}
for page, path in named(r"(?<![\w/.])(?:src|wrappers|tests|docs)/[\w/.*-]*[\w*]"):
    if re.search("[A-Z]{4}", path) or page in made_by_reader and made_by_reader[page] in path:
        continue
    is_program = (SOURCE / f"{path}.c").exists()
    assert is_program or glob.glob(f"{SOURCE}/{path}"), f"{page} names {path}"
END
}

@test "commands and options that pages name exist" {
    check <<'END'
from pages import *
commands = re.findall(r"^  (\w+)  ", fitrace("--help"), re.M) + ["postmortem"]
for page, (command, rest) in named(r"(?:^|(?<=[ (]))fitrace ([a-z]+)\b([^|;&#]*)"):
    assert command in commands + ["help"], f"{page} names fitrace {command}"
    if command == "run":
        rest = re.match(r"( -\S+)*", rest)[0]
    for option in re.findall(r"(?<= )--?[a-z][a-z-]*", rest):
        assert re.search(rf" {option}\b", fitrace(command, "--help")), f"{page}: {command} {option}"

def help_of(script):
    return subprocess.run([SOURCE / script, "--help"], capture_output=True, text=True).stdout

for page, word in named(r"\./dev ([a-z]+)"):
    assert f"./dev {word}" in help_of("dev"), f"{page} names ./dev {word}"
options = help_of("configure").replace("--without-", "--with-")
for page, name in named(r"--with(?:out)?-([a-z0-9-]+)"):
    assert f"--with-{name}" in options, f"{page} names --with-{name}"
END
}

@test "every setting is in the manual and the man page, and no other is named" {
    check <<'END'
from pages import *
real = set(re.findall(r'\{"([A-Z_]+)", set_', (SOURCE / "src/record/runtime/settings.c").read_text()))
assert {"DIR", "HANG"} < real
table = re.findall(r"^\| `FITRACE_(\w+)`", (SOURCE / "docs/settings.md").read_text(), re.M)
manual = re.findall(r"^\.It Ev FITRACE_(\w+)", (SOURCE / "docs/man/libfitrace.7").read_text(), re.M)
assert set(table) == set(manual) == real, (table, manual, real)
for page, name in named(r"\bFITRACE_([A-Z_]+)"):
    assert name in real | {"JOB", "LAUNCH"} or (page, name) == ("settings.md", "RANK"), (page, name)
END
}

@test "the transcripts are what the commands print" {
    use_stack openmpi+ofi
    need fi_info
    mkdir bin
    for tool in "$MPIRUN" "$MPICC"; do
        printf '#!/bin/sh\nexec %s "$@"\n' "$tool" >"bin/$(basename "${tool%.openmpi}")"
    done
    chmod +x bin/*
    export PATH=$PWD/bin:$PATH LD_LIBRARY_PATH=${LIBFITRACE%/*}
    while read -r page; do
        echo "--- $page"
        cd "$(mktemp -d "$BATS_TEST_TMPDIR/page.XXX")"
        for example in "$SOURCE"/docs/examples/*.c; do
            compile "$example"
            cp "$example" .
        done
        LIMIT=600 limited "$PYTHON" "$BATS_TEST_DIRNAME/transcript.py" "$page"
    done < <(grep -ls '^```console' "$SOURCE"/README.md "$SOURCE"/docs/*.md)
    [[ $PWD == */page.* ]] || fail "no page has a transcript"
}

@test "a transcript that is wrong is noticed" {
    # shellcheck disable=SC2016
    shows() {
        printf '```console\n$ echo rank 1 waited 35 ms at a.c:120, 0x1f\n%s\n```\n' "$1" >page.md
        "$PYTHON" "$BATS_TEST_DIRNAME/transcript.py" page.md
    }
    shows 'rank 1 waited 2.1 s at a.c:120, ...'
    run -1 shows 'rank 2 waited 35 ms at a.c:120, 0x1f'
    run -1 shows 'rank 1 waited 35 ms at a.c:121, 0x1f'
    run -1 shows 'rank 1 waited'
}
