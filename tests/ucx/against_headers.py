"""against_headers.py SOURCE INCLUDE: prints C that compiles only if the tables agree with UCX's
headers. The tables may know more than older headers do."""

import re
import sys
from pathlib import Path

source, include = map(Path, sys.argv[1:])
sys.path.insert(0, str(source / "wrappers/gen"))
from generate import load  # noqa: E402
from structs import declarations  # noqa: E402

layer = load(source / "wrappers/ucx/spec")
files = ["ucp/api/ucp.h", "ucp/api/ucp_compat.h", "ucp/api/ucp_def.h", "ucs/type/status.h",
         "ucs/type/thread_mode.h", "ucs/memory/memory_type.h"]
text = re.sub(r"/\*.*?\*/", "", "".join((include / each).read_text() for each in files), flags=re.S)
declared = dict(re.findall(r"\b(ucp_\w+)\(([^()]*)\);", text.replace("return ucp_", "")))
declared.update(re.findall(r"\(\*(ucp_\w+)_t\)\(([^()]*)\);", text))
untraced = {"ucp_request_init_callback", "ucp_request_cleanup_callback"}
assert len(declared) > 100, "the headers were not understood"
for name, parameters in declared.items():
    if name not in untraced:
        count = 0 if parameters == "void" else parameters.count(",") + 1
        assert len(layer.functions[name].parameters) == count, f"{name} has {count} parameters"


def check(condition):
    print(f'_Static_assert({condition}, "");')


print("#include <sys/socket.h>\n#include <ucp/api/ucp.h>")
print(re.sub(r"(?m)^void .*", "", declarations(layer.spec)))
for constant in (each for kind in layer.kinds for each in kind.constants):
    if re.search(rf"\b{constant.name}\b", text) and not any(
            constant in kind.constants for kind in layer.kinds if kind.name == "memory_types"):
        check(f"{constant.name} == {constant.value}")
for struct in layer.spec.structs.values():
    body = re.search(rf"{{([^{{}}]*)}}\s*{struct.name}_t;", text)
    names = re.findall(r"(\w+)(?:\[\w+\])?;", body[1]) if body else []
    assert names == [each.name for each in struct.members][:len(names)], f"{struct.name}: {names}"
    for name in names:
        check(f"offsetof({struct.name}_t, {name}) == offsetof(struct ftr_{struct.name}, {name})")
