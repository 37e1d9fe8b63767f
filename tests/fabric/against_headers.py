"""Walks libfabric's headers, and fails on what the tables lack: against_headers.py INCLUDE_DIR"""

import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, os.environ["SOURCE"] + "/wrappers/gen")
from generate import load  # noqa: E402
from kinds import stated_constants  # noqa: E402

HEADERS = ("fabric fi_errno fi_eq fi_domain fi_endpoint fi_cm fi_tagged fi_rma fi_atomic "
           "fi_collective fi_trigger").split()
# These compute a value or read a member, and never enter the library.
LOCAL_FUNCTIONS = set("""fi_tc_dscp_set fi_tc_dscp_get fi_mr_desc fi_mr_key fi_mc_addr fi_rx_addr
    fi_group_addr fi_hmem_ze_device fi_tag_mpi""".split())
# The provider's scratch space, callbacks, and structs that hand-written code or a variant shows.
OTHER_STRUCTS = set("""fi_context fi_context2 fi_recv_context fi_hmem_override_ops fi_alias
    fi_mr_raw_attr fi_mr_map_raw fi_mr_modify fi_param fi_eq_cm_entry fi_triggered_context
    fi_triggered_context2 fi_trigger_var fi_mr_auth_key""".split())
# Limits, second names for a value, and values of no field that a call passes.
NOT_VALUES = re.compile(r"""FI_(.*_(MAX|LAST|OFFSET|VERSION)|PROV_SPECIFIC|ATOMICS|TRANSMIT|SUCCESS
    |EWOULDBLOCK|ORDER_NONE|ORDER_STRICT|MR_UNSPEC|BUS_UNSPEC|TC_DSCP|TC_LABEL|HMEM_P2P_.*|TAG_.*
    |MPI_IGNORE_.*|DEPRECATED_.*|SET_OPS_.*|.*_H)""", re.X)

source = Path(os.environ["SOURCE"])
layer = load(source / "wrappers/fabric/spec")
spec = layer.spec
text = "".join(Path(sys.argv[1], "rdma", f"{name}.h").read_text() for name in HEADERS)
text = re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.S)
major = re.search(r"define FI_MAJOR_VERSION (\d+)", text)[1]
bodies = dict(re.findall(r"^struct (\w+) \{(.*?)^\};", text, re.S | re.M))
asserts = []


def check_slots():
    tables = {table.words[2]: layer.slots(table) for table in spec.blocks("table")}
    count = 0
    for name, body in bodies.items():
        if not name.startswith("fi_ops"):
            continue
        slots = re.findall(r"\(\*(\w+)\)\s*\((.*?)\);", body, re.S)
        theirs = [(slot, parameters.count(",") + 1) for slot, parameters in slots]
        ours = [(call.option("slot"), len(call.parameters)) for call in tables[name]]
        assert ours[:len(theirs)] == theirs, (name, ours, theirs)
        # A table's size may be 0, so only a slot that callers check may be left out because of it.
        for call in tables[name][:len(theirs)]:
            slot = call.option("slot")
            checked = re.search(rf"FI_CHECK_OP\([^,]*, struct {name}, {slot}\)", text)
            assert checked or slot == "tostr" or not call.option("optional"), (name, slot)
        count += len(theirs)
    return count


def check_functions():
    ours = set(layer.functions)
    theirs = set(re.findall(r"^(?:\w[\w *]*[ *])?(fi_\w+) ?\(", text, re.M))
    assert not theirs - ours - LOCAL_FUNCTIONS, theirs - ours - LOCAL_FUNCTIONS
    return len(theirs)


def members_of(body):
    """A union counts as one member: its own name, or else its first member's."""
    body = re.sub(r"union \{[^}]*\} (\w+);", r"\1;", body)
    body = re.sub(r"union \{([^;]*;)[^}]*\};", r"\1", body)
    return re.findall(r"(\w+)(?:\[\w*\])?;", body)


def check_structs():
    rows = {row.name: row for row in spec.rows}
    count = 0
    for name, body in bodies.items():
        if not re.match(r"fi_(?!ops)|fid_nic", name) or name in OTHER_STRUCTS:
            continue
        ours = [member.name for member in (rows.get(name) or spec.structs[name]).members]
        ours = [member for member in ours if member not in ("posted_by", "latency")]
        theirs = members_of(body)
        assert ours[:len(theirs)] == theirs, (name, ours, theirs)
        for index, member in enumerate(theirs):
            place = 8 * index if name in rows else f"offsetof(struct ftr_{name}, {member})"
            asserts.append(f"offsetof(struct {name}, {member}) == {place}")
        count += len(theirs)
    return count


def check_constants():
    # Macros defined as 0 only keep old programs compiling.
    theirs = set(re.findall(r"^#define\s+(FI_\w+)[ \t]+(?!0ULL|FI_EP_UNSPEC)\S", text, re.M))
    for body in re.findall(r"^enum \w* ?\{(.*?)\};", text, re.S | re.M):
        theirs |= set(re.findall(r"^\s*(FI_\w+)", body, re.M))
    ours = [(each.name, each.value) for block in spec.blocks("enum", "flags")
            for each in stated_constants(spec.kinds, block, major)]
    missing = {name for name in theirs - dict(ours).keys() if not NOT_VALUES.fullmatch(name)}
    assert not missing, missing
    asserts.extend(f"(uint64_t)({name}) == (uint64_t){value}LL"
                   for name, value in ours if name in theirs)
    return len(theirs)


counts = check_slots(), check_functions(), check_structs(), check_constants()
assert all(count > 100 for count in counts), counts
Path("fabric_types.h").write_text(layer.type_files()["types.h"])
Path("asserts.c").write_text(
    "".join(f"#include <rdma/{name}.h>\n" for name in HEADERS) + '#include "fabric_types.h"\n'
    + "".join(f'_Static_assert({each}, "{each}");\n' for each in asserts))
subprocess.run(["gcc", "-w", "-fsyntax-only", "-D_GNU_SOURCE", "-I", sys.argv[1],
                "-I", source / "src", "-I", source / "wrappers", "asserts.c"], check=True)
print("{} slots, {} functions, {} members and {} constants".format(*counts))
