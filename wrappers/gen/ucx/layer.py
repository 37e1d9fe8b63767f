"""What UCX's wrappers need beyond any layer's: requests, and the program's callbacks."""

from body import Body, only_if
from grammar import Function, Parameter
from layer import Layer

SUCCEEDED = {"status": "ret >= 0", "posted": "!UCS_PTR_IS_ERR(ret)"}


class UcxLayer(Layer):
    function_options = Layer.function_options + ["calls_back", "posts"]
    modes = ["in", "ref", "out", "filled", "closed"]
    record_type = "struct ftr_ucx_object"

    def forms(self, function: Function) -> list[Function]:
        """Adds the keys that follow from the result and the roles."""
        function.options.setdefault("missing", self._missing(function))
        if function.option("returns") == "posted":
            function.options.setdefault("posts", "ftr_ucx_request_in(ret)")
            function.keys.append(self.spec.parameter(function.block, "request:filled.request=ret"))
        for key in function.keys:
            key.options.update(key="yes", even_if="true")
        return [function]

    def _missing(self, function: Function) -> str:
        """An older library lacks the function, and says so as it does of any other feature."""
        return "-22" if function.option("returns", "status") in SUCCEEDED else "0"

    def body(self, function: Function) -> Body:
        self.succeeded = SUCCEEDED.get(function.option("returns", "status"), "true")
        return super().body(function)

    def capture(self, body: Body, parameter: Parameter) -> None:
        """UCX lets go of a handle also when the call that closes it fails."""
        if parameter.mode == "closed":
            factory = self.factory_of(parameter.kind)
            name = f"ftr_ucx_closing(thread, {factory}, {parameter.name})"
            parameter.uses.append("freed")
            body.add_word(self.field_of(parameter, True), name)
        else:
            super().capture(body, parameter)

    def add_parts(self, body: Body) -> None:
        function = body.function
        if wrappers := [f"(ftr_any_function)wrap_{each}"
                        for each in function.option("calls_back").split()]:
            holder = function.named("cb", "param", "params")
            if not holder:
                function.block.fail("calls_back needs a parameter cb, param or params")
            name, kind = holder.name, holder.kind.name
            arguments = [name, *wrappers]
            if name != "cb":
                body.entered.append(f"struct ftr_{kind} copy;")
                arguments.insert(1, "&copy")
            body.entered.append(f"{name} = ftr_ucx_intercept_{kind}({', '.join(arguments)});")
        if request := function.option("posts"):
            self._add_post(body, request)
        if function.has("ucx-send") and function.option("returns") == "posted":
            body.results += only_if("ftr_ucx_unsettled && !ret", ["ftr_ucx_settle(thread, ep);"])

    def _add_post(self, body: Body, request: str) -> None:
        function = body.function
        ep = "ep" if function.named("ep") else "NULL"
        calls_back = "cb" if function.named("cb") else "false"
        if function.named("param"):
            calls_back = "param == &copy"
        tagged = str(function.has("ucx-tagged")).lower()
        note = f"ftr_ucx_posted(thread, call.recorded, posted, {ep}, {calls_back}, {tagged});"
        body.results += [f"void *posted = {request};", *only_if("posted", [note])]

    def view(self, function: Function) -> str:
        return "(struct ftr_view){ftr_ucx_version, 0}"

    def statements(self, body: Body) -> list[str]:
        lines = super().statements(body)
        if body.function.has("ucx-callback"):
            return [line.replace("&ftr_layer", "&ftr_ucx_callback_layer") for line in lines]
        return lines

    def descriptor(self, body: Body) -> str:
        """A callback's lies outside the layer's section, so that calls inside it are shown."""
        text = super().descriptor(body)
        is_callback = body.function.has("ucx-callback")
        return text.replace("FTR_DESCRIPTOR", "static") if is_callback else text

    def exported(self) -> list[Function]:
        return [each for each in super().exported() if not each.has("ucx-callback")]

    def calls(self) -> str:
        callbacks = [each for each in self.functions.values() if each.has("ucx-callback")]
        return "".join(map(self.export_wrapper, callbacks)) + super().calls()
