"""Drives headless Chromium over its DevTools pipe."""

import base64
import json
import os
import pathlib
import shutil
import subprocess
import tempfile

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--remote-debugging-pipe"]


class Page:
    """An open file. Leaving `with` asserts that it raised no error and fetched nothing."""

    def __init__(self, path, width=1280, height=900):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = FLAGS + [f"--user-data-dir={self.profile.name}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        self.browser = subprocess.Popen(
            ["sh", "-c", 'exec timeout 300 "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh",
             os.environ.get("CHROMIUM") or shutil.which("chromium"), *flags, "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.events, self.session = b"", [], {}
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Log", "Network":
            self.send(f"{domain}.enable")
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.url = pathlib.Path(path).resolve().as_uri()
        self.events.clear()
        self.send("Page.navigate", url=self.url)
        while not self.seen("Page.loadEventFired"):
            self.events.append(self.receive())

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.browser.stdin.close()
        self.browser.wait()
        self.profile.cleanup()
        for method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded",
                       "Page.javascriptDialogOpening"):
            assert not self.seen(method), self.seen(method)
        for event in self.seen("Network.requestWillBeSent"):
            assert event["request"]["url"] in (self.url, "data:,"), event

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def receive(self):
        while b"\0" not in self.unread:
            more = self.browser.stdout.read1(1 << 20)
            assert more, "the browser has gone"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def send(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.browser.stdin.write(json.dumps(request).encode() + b"\0")
        self.browser.stdin.flush()
        while "id" not in (message := self.receive()):
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def value(self, script):
        answer = self.send("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r}).textContent")

    def mouse(self, kind, selector, x, y, **params):
        """A mouse event at pixels from the element's top left corner."""
        left, top = self.value(f"""(node => {{
            node.scrollIntoView({{block: "center"}});
            const box = node.getBoundingClientRect();
            return [box.left, box.top];
        }})(document.querySelector({selector!r}))""")
        self.send("Input.dispatchMouseEvent", type=kind, x=left + x, y=top + y, **params)

    def click(self, selector):
        for kind in "mousePressed", "mouseReleased":
            self.mouse(kind, selector, 5, 5, button="left", clickCount=1)

    def screenshot(self, path):
        picture = self.send("Page.captureScreenshot")["data"]
        pathlib.Path(path).write_bytes(base64.b64decode(picture))
