"""Compares fitrace's decoding with fi_tostr's. Runs where ./oracle has just been traced."""

import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, os.environ["SOURCE"] + "/wrappers/gen")
from grammar import Spec  # noqa: E402
from kinds import stated_constants  # noqa: E402
from traces import merged  # noqa: E402

SETS = dict(
    ep_type="EP_TYPE", caps="CAPS", op_flags="OP_FLAGS", addr_format="ADDR_FORMAT",
    threading="THREADING", progress="PROGRESS", protocol="PROTOCOL", order="MSG_ORDER",
    mode="MODE", av_type="AV_TYPE", datatype="ATOMIC_TYPE", op="ATOMIC_OP", eq_event="EQ_EVENT",
    cq_flags="CQ_EVENT_FLAGS", mr_mode="MR_MODE", op_type="OP_TYPE", coll="COLLECTIVE_OP",
    iface="HMEM_IFACE", cq_format="CQ_FORMAT", wait_cond="CQ_WAIT_COND", wait_obj="WAIT_OBJ",
)
# fi_tostr prints these for no bit at all, or for several together.
SUMMARIES = {"FI_ORDER_NONE", "FI_ORDER_STRICT"}
known_to_tostr = set()


def compare_constants(major):
    kinds = Spec(Path(os.environ["SOURCE"]) / "wrappers/fabric/spec").kinds
    values = {name: {each.name: each.value
                     for each in stated_constants(kinds, kinds[name].block, major)}
              for name in [*SETS, "tostr_type"]}
    types = values["tostr_type"]
    command = [*sys.argv[1:], "./oracle"]
    for name, title in SETS.items():
        kind = "flags" if kinds[name].type == "FLAGS" else "enum"
        command += [kind, name, str(types[f"FI_TYPE_{title}"])]
    compared = 0
    for line in subprocess.check_output(command, text=True).splitlines():
        name, value, text = line.split(" ", 2)
        for theirs in set(re.findall(r"FI_\w+", text)) - SUMMARIES:
            assert values[name].get(theirs) == int(value), line
            known_to_tostr.add(theirs)
            compared += 1
    return compared


def printed_infos():
    """Each fi_info as {(part, member): text}."""
    for text in Path("oracle.txt").read_text().split("fi_info:\n")[1:]:
        members, part = {}, None
        for indent, key, value in re.findall(r"^( {4}| {8})(\w+): ?(.*)$", text, re.M):
            if len(indent) == 4:
                part = key[3:] if key.startswith("fi_") else None
            if (len(indent) == 8) == bool(part):
                members[part, key] = value
        yield members


def agrees(ours, theirs):
    if isinstance(ours, list):
        if "FI_ORDER_STRICT" in theirs:
            theirs += " ".join(f"FI_ORDER_{one}A{other}" for one in "RWS" for other in "RWS")
        # fi_tostr drops the bits that it does not know.
        names = set(re.findall(r"FI_\w+", theirs)) - SUMMARIES
        return set(ours) & known_to_tostr <= names <= set(ours)
    if ours is None:
        return theirs in ("(null)", "(nil)", "0x0")
    if ours == "FI_TC_UNSPEC":
        return int(theirs, 0) == 0
    if theirs.startswith("0x"):
        return int(theirs, 16) == int(ours, 16)
    return str(ours) == re.sub(r"^fi_sockaddr(_in6?)?://", "", theirs)


def compare_infos(trace):
    names = trace.call("fi_getinfo")["args"]["info"]
    printed = list(printed_infos())
    assert len(names) == len(printed) > 0
    compared = 0
    for name, members in zip(names, printed):
        ours = trace.event("attr", name_=name)["fi_info"]
        for (part, key), theirs in members.items():
            value = (ours[part] if part else ours)["data_progress" if key == "progress" else key]
            assert key == "nic" or theirs == "Unknown" or agrees(value, theirs), \
                (name, part, key, value, theirs)
            compared += 1
    return compared


trace = merged()
version = trace.event("start")["libfabric"]
constants, members = compare_constants(version[0]), compare_infos(trace)
assert constants > 150 and members > 500, (constants, members)
print(f"libfabric {version}: {constants} constants and {members} members agree")
