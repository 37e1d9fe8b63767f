#!/usr/bin/env bats

load ../helpers

@test "an info object is recorded with all its entries" {
    use_stack mpich
    compile hints.c
    run -0 preloaded ./hints
    check <<'END'
copy = merged().call("MPI_Info_dup")["args"]["newinfo"]
[entries] = [each["entries"] for each in merged().events("handle") if each["name"] == copy]
assert entries == {f"hint{number}": "on" for number in range(300)}, entries
END
}
