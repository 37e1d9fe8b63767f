load ../helpers

# refuses SED_COMMAND MESSAGE: the generator fails on the toy's table after that edit.
refuses() {
    mkdir -p spec
    sed "$1" "$BATS_TEST_DIRNAME/toy/spec/toy.spec" >spec/toy.spec
    run -1 limited "$PYTHON" "$SOURCE/wrappers/gen/generate.py" spec generated
    assert_equal "$output" "spec/toy.spec:$2"
}

@test "the generator refuses a misspelt role or use" {
    refuses s/=constructor/=construtor/ "9: unknown role construtor; did you mean constructor?"
    refuses s/@bytes/@byts/ "11: unknown use byts; did you mean bytes?"
    refuses s/=free/=juggle/ "13: unknown role juggle; add it to core/roles.spec"
}

@test "the generator refuses a parameter that it would record wrongly" {
    refuses s/closed.box/freed.box/ "13: unknown mode freed; use in, ref, out, filled, new, closed"
    refuses s/new.box/new.size/ "9: box is new, so its kind must be a handle"
    refuses 's/size@/size[2]@/' "11: the array size needs a kind with \`put\`"
    refuses 's/use=error/type=REAL/' "9: a stub passes on integers and pointers, and not ret"
}

@test "the manual explains every role and use" {
    check <<'END'
source = os.environ["SOURCE"]
words = [word for line in open(f"{source}/wrappers/core/roles.spec") if line[0] == " " for word in line.split()]
explained = re.findall(r"`([\w -]+)`", open(f"{source}/docs/roles.md").read())
assert len(words) > 100
missing = set(words) - {word for each in explained for word in each.split()}
assert not missing, missing
END
}

@test "the manual's example of a layer is the one that is tested" {
    for file in toy/build.mk toy/spec/toy.spec; do
        assert_contains "$(cat "$SOURCE/docs/adding-a-layer.md")" "$(cat "$BATS_TEST_DIRNAME/$file")"
    done
}
