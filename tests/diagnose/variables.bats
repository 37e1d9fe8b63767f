#!/usr/bin/env bats
# Buffers against their variables. The programs in variables/ state their findings in comments.

load ../helpers

# gets_its_findings SOURCE RANKS FLAG...
gets_its_findings() {
    OUTPUT=program compile "variables/$1" -w "${@:3}"
    FITRACE_YAML=off traced -n "$2" ./program
    check "$(source_path "variables/$1")" <<'END'
import os, re
left = [one for one in findings() if one["severity"] != "note"]
missing = []
for number, line in enumerate(open(sys.argv[1]), 1):
    if mark := re.search(r"(error|warning) (buffer-\w+): (.*?)( \*/)?$", line):
        place = f"{os.path.basename(sys.argv[1])}:{number + 1}"
        found = [one for one in left if (one["severity"], one["kind"]) == (mark[1], mark[2])
                 and re.search(place + r"\b", one["message"]) and mark[3] in one["message"]]
        if not found and not re.search(os.environ.get("MAY_MISS", "^$"), mark[3]):
            missing.append(f"{place}: {mark[0]}")
        left = [one for one in left if one not in found]
assert not missing and not left, "\n".join(missing + [one["message"] for one in left])
END
    FITRACE_YAML=off traced -n "$2" ./program correct
    check <<<'expect([one for one in findings() if one["severity"] != "note"], [])'
}

# The short suite gives each MPI one level of optimisation.
levels() {
    if is_full_suite; then echo -O0 -O2; elif [[ $MPI == mpich ]]; then echo -O0; else echo -O2; fi
}

@test "C: datatypes and counts that do not fit a variable, and buffers that are gone" {
    while each_stack openmpi mpich; do
        for level in $(levels); do
            gets_its_findings variables.c 2 "$level"
        done
    done
}

@test "C++: the same for classes, enumerations and the standard library's types" {
    while each_stack openmpi mpich; do
        for level in $(levels); do
            gets_its_findings classes.cc 1 "$level"
        done
    done
}

@test "Fortran: the same for each kind of storage, through each binding" {
    while each_stack openmpi mpich; do
        for level in $(levels); do
            for binding in 8 $(is_full_suite && echo 77 90); do
                gets_its_findings storage.F90 1 "$level" "-DBINDING=$binding" \
                    -fallow-argument-mismatch -ffree-line-length-none -fno-inline
            done
        done
    done
}

@test "clang's frames and debug information give no false finding, and few misses" {
    full_only
    need clang
    use_stack openmpi
    # A realigned frame counts from a register that is not recorded. With optimisation, clang also
    # leaves gaps in the places of small variables.
    export OMPI_CC=clang
    MAY_MISS=lanes gets_its_findings variables.c 2 -O0 -DBY_CLANG
    MAY_MISS='lanes|origin|pointer|^8 bytes' gets_its_findings variables.c 2 -O2 -DBY_CLANG
}

@test "a program that has been rebuilt gets no finding from its new variables" {
    use_stack openmpi
    OUTPUT=program compile variables/classes.cc -w -O2
    traced -n 1 ./program
    rm program
    OUTPUT=program compile variables/classes.cc -w -O0
    check <<'END'
[gone] = [one for one in findings() if one["severity"] != "note"]
assert "returned too early" in gone["message"] and "declared" not in gone["message"], gone
END
}
