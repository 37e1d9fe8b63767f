load ../helpers

@test "YAML 1.1, YAML 1.2 and JSON parsers read random documents as they were emitted" {
    need fy-tool
    need_python yaml
    "$PYTHON" "$SOURCE/tests/unit/emit_documents.py" "$BUILD/tests/unit/emit_script"
}
