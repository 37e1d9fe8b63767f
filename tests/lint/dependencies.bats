load ../helpers

check_dependencies() {
    "$PYTHON" -B "$SOURCE/tests/lint/dependencies.py" "$@"
}

# write FILE TEXT: adds a file to a small tree, and compiles it if it is C.
write() {
    mkdir -p "$(dirname "$1")"
    printf '%b\n' "$2" >"$1"
    [[ $1 != *.c ]] || gcc -Isrc -c "$1" -o "${1%.c}.o"
}

small_tree() {
    write src/base/text.h 'void ftr_text(void);'
    write src/base/text.c 'void ftr_text(void) {}'
    write src/read/reader.h '#include "base/text.h"'
    write src/read/reader.c '#include "read/reader.h"\nvoid ftr_read(void) { ftr_text(); }'
    run -0 check_dependencies . .
}

@test "no file depends on another the wrong way or in a circle" {
    check_dependencies "$SOURCE" "$BUILD"
}

@test "an include that runs the wrong way is refused" {
    small_tree
    write src/format/layout.h '#include "read/reader.h"'
    run -1 check_dependencies . .
    assert_equal "$output" "the wrong way: src/format/layout.h includes src/read/reader.h"
}

@test "includes that run in a circle are refused" {
    small_tree
    write src/read/item.h '#include "read/value.h"'
    write src/read/value.h '#include "read/item.h"'
    run -1 check_dependencies . .
    assert_contains "$output" "a circle: src/read/value.h includes src/read/item.h, which includes"
}

@test "files that call each other are refused" {
    small_tree
    write src/read/item.c 'void ftr_value(void);\nvoid ftr_item(void) { ftr_value(); }'
    write src/read/value.c 'void ftr_item(void);\nvoid ftr_value(void) { ftr_item(); }'
    run -1 check_dependencies . .
    assert_contains "$output" "a circle: src/read/value.c uses ftr_item of src/read/item.c, which"
}
