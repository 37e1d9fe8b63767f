"""Lists the members of fi_info that can be relaxed when no provider fits them."""

from layer import Layer
from structs import version_of

# Those that pick a provider come first. The empty name is fi_info itself.
HINT_STRUCTS = ("fabric_attr", "ep_attr", "", "domain_attr", "tx_attr", "rx_attr")
# These go with another member, or are no hints.
NOT_HINTS = ("next", "src_addrlen", "dest_addrlen", "auth_key_size", "api_version")


def hint_table(layer: Layer) -> str:
    rows = ""
    for part in HINT_STRUCTS:
        struct = layer.spec.structs[f"fi_{part or 'info'}"]
        for member in struct.members:
            if member.name in NOT_HINTS or member.name in HINT_STRUCTS:
                continue
            kind = member.kind
            rows += (
                f'    {{"{part + "->" if part else ""}{member.name}", '
                f"{f'offsetof(struct fi_info, {part})' if part else 0}, "
                f"offsetof(struct ftr_{struct.name}, {member.name}), sizeof({kind.c_type}), "
                f"{version_of(member)}, {layer.type_of(kind) if kind.put is None else 'NULL'}, "
                f"{str(kind.name == 'string').lower()}}},\n"
            )
    return f"\nconst struct ftr_hint ftr_hints[] = {{\n{rows}    {{0}},\n}};\n"
