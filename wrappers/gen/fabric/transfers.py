"""The keys and side effects of calls that post a transfer or read completions."""

from body import Body
from descriptors import Field
from grammar import Function


def _bytes(function: Function) -> str:
    """The expression for the bytes that a call moves or registers."""
    message, vector = function.named("msg"), function.named("iov")
    if function.option("bytes") or not function.option("posts"):
        return function.option("bytes")
    if message and message.kind.name in ("fi_msg_atomic", "fi_msg_collective"):
        return "msg ? ftr_ioc_bytes(msg->msg_iov, msg->iov_count, msg->datatype) : 0"
    if message:
        return "msg ? ftr_iov_bytes(msg->msg_iov, msg->iov_count) : 0"
    if vector and vector.kind.name == "ioc":
        return "ftr_ioc_bytes(iov, count, datatype)"
    if vector:
        return "ftr_iov_bytes(iov, count)"
    return "ftr_datatype_bytes(datatype, count)" if function.named("datatype") else ""


def _add_posting(body: Body) -> None:
    function, posts = body.function, body.function.option("posts")
    body.fruitless = "ret == -FI_EAGAIN"
    peer = "FTR_ABSENT"
    if not function.has("fi-collective"):
        address = function.named("dest_addr", "src_addr")
        fi_addr = address.name if address else "msg ? msg->addr : FI_ADDR_UNSPEC"
        lookup = "ftr_source_peer" if posts == "rx" else "ftr_peer"
        body.prepare.append(f"uint64_t peer = {lookup}(self, {fi_addr});")
        peer = "peer"
        body.add_word(Field("peer", "FTR_TYPE(LABEL)", key=True, use="peer"), peer)
    if posts == "inject":
        return
    side = f"&self->ep.{posts}"
    context = "context" if function.named("context") else "msg ? msg->context : NULL"
    flags = "flags" if function.named("flags") else f"({side})->op_flags"
    body.entered += [
        f"struct ftr_posting posting = ftr_posting({side}, {context}, {flags}, {peer});",
        "ftr_before_post(call.recorded, &posting);",
    ]
    body.results.append("ftr_after_post(call.recorded, &posting, ret);")


def add_transfer_parts(body: Body) -> None:
    function = body.function
    if size := _bytes(function):
        body.prepare.append(f"uint64_t bytes = {size};")
        body.add_word(Field("bytes", "FTR_TYPE(UINT)", hidden=True, use="bytes"), "bytes")
    if function.option("posts"):
        _add_posting(body)
    if function.option("reads"):
        body.fruitless = "ret == -FI_EAGAIN || ret == 0 || ret == -FI_ETIMEDOUT"
        body.prepare.append("bool unsure = false;")
