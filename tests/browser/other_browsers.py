"""WebKit and Firefox as Debian packs them, which Playwright can't drive. Both take WebDriver's commands.

Each is given a proxy on loopback for every address, so it can reach no other host.
"""

import json
import os
import socket
from base64 import b64decode
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.servers import free_port, is_listening, program, running

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
PHONE = {"width": 360, "height": 740}
# Without these, each window's own buttons keep it wider than a phone.
NARROW_GTK = "button, entry, toolbar, toolbar * { min-width: 0; padding: 0; margin: 0 }"
NARROW_FIREFOX = ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"


class Refused(Exception):
    """The browser couldn't do it, perhaps because the page was changing."""


class WebKit:
    def __init__(self, port, proxy):
        self.port, self.path = port, "/session"
        capabilities = {"proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}}
        self.path += "/" + self.send("", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]
        self.send("/window/rect", PHONE)

    def send(self, path, body=None, method="POST"):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=90)) as driver:
            driver.request(method, self.path + path, body if body is None else json.dumps(body))
            reply = driver.getresponse()
            value = json.load(reply)["value"]
        if reply.status != 200:
            raise Refused(value)
        return value

    def go(self, url):
        self.send("/url", {"url": url})

    def run(self, script, *args):
        return self.send("/execute/sync", {"script": script, "args": args})

    def click(self, element):
        self.send(f"/element/{element[ELEMENT]}/click", {})

    def type(self, element, text):
        self.send(f"/element/{element[ELEMENT]}/value", {"text": text})

    def picture(self):
        return b64decode(self.send("/screenshot", method="GET"))

    def close(self):
        self.send("", method="DELETE")


class Firefox:
    """Marionette, Firefox's own protocol, needs no geckodriver: each message is its length, a colon and JSON."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=90)
        self.stream = self.socket.makefile("rb")
        self._read()
        self.send("NewSession")
        self.send("SetWindowRect", **PHONE)

    def _read(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._read()
        if error:
            raise Refused(error["message"])
        return result.get("value")

    def go(self, url):
        self.send("Navigate", url=url)

    def run(self, script, *args):
        return self.send("ExecuteScript", script=script, args=args)

    def click(self, element):
        self.send("ElementClick", id=element[ELEMENT])

    def type(self, element, text):
        self.send("ElementSendKeys", id=element[ELEMENT], text=text)

    def picture(self):
        return b64decode(self.send("TakeScreenshot", full=False))

    def close(self):
        self.stream.close()
        self.socket.close()


def _at_home_in(folder):
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "LANG")}
    return kept | {"HOME": str(folder)}


def _write(path: Path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@contextmanager
def webkit(folder, proxy_port):
    port, proxy, display = free_port(), f"127.0.0.1:{proxy_port}", folder / "display"
    driver = [program("WebKitWebDriver", "webkit2gtk-driver"), "--host=127.0.0.1", f"--port={port}"]
    screen = [program("Xvfb", "xvfb"), "-nolisten", "tcp", "-screen", "0", "800x900x24", "-displayfd"]
    _write(folder / ".config/gtk-3.0/gtk.css", NARROW_GTK)
    with (
        display.open("w") as told,
        running([*screen, told.fileno()], lambda: "\n" in display.read_text(), pass_fds=[told.fileno()]),
    ):
        settings = _at_home_in(folder) | {
            "DISPLAY": f":{display.read_text().strip()}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # or one is started, and outlives the test
            "NO_AT_BRIDGE": "1",
        }
        with running(driver, lambda: is_listening(port), env=settings), closing(WebKit(port, proxy)) as browser:
            yield browser


@contextmanager
def firefox(folder, proxy_port):
    port = free_port()
    preferences = {
        "marionette.port": port,
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxy_port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "dom.security.https_first": False,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    _write(folder / "user.js", "".join(lines))
    _write(folder / "chrome/userChrome.css", NARROW_FIREFOX)
    words = [program("firefox-esr", "firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", folder]
    with running(words, lambda: is_listening(port), env=_at_home_in(folder)), closing(Firefox(port)) as browser:
        yield browser
