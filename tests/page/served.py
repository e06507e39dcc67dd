"""Runs the command with --serve on a free port of the loopback address, and talks to it."""
import http.client
import io
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
TARSIER = Path(os.environ.get("TARSIER", ROOT / "build/host/bin/tarsier")).resolve()
PATIENCE = 120  # seconds; only a test that fails waits this long
SMALL_SCENE = ("scene", "--size", "160x120")


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return outcome


def tarsier(*arguments):
    return subprocess.run([TARSIER, *map(str, arguments)], capture_output=True, text=True,
                          timeout=PATIENCE)


def results_of_line(line):
    """Pastes a command line into a shell, and gives its last results."""
    path = f"{TARSIER.parent}:{os.environ['PATH']}"
    output = subprocess.check_output(["bash", "-c", f"{line} --json"],
                                     env={**os.environ, "PATH": path}, timeout=PATIENCE)
    return untimed(json.loads(output.splitlines()[-1]))


def untimed(results):
    return {key: value for key, value in results.items() if key != "time_ms"}


class Run:
    def __init__(self, *arguments, address="0"):
        self.process = subprocess.Popen(
            [TARSIER, *map(str, arguments), "--serve", address],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        line = self.process.stderr.readline().decode()
        assert line.startswith("tarsier: the live page is at http://127.0.0.1:"), line
        self.url = line.split()[-1]
        self.port = urlsplit(self.url).port
        self.token = urlsplit(self.url).query.removeprefix("token=")

    def request(self, path, body=None, headers=None, method=None):
        """Gives the response, with its content as `body`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def get(self, path):
        response = self.request(path)
        assert response.status == 200, response.body
        return response.body

    def results(self):
        return json.loads(self.get("/results.json"))

    def status(self):
        return json.loads(self.get("/status.json"))

    def picture(self, view="overlay"):
        return Image.open(io.BytesIO(self.get(f"/frame.jpg?view={view}")))

    def change(self, settings):
        response = self.request("/settings", json.dumps(settings))
        assert response.status == 200, response.body

    def refusal(self, settings):
        response = self.request("/settings", json.dumps(settings))
        assert response.status == 400
        return response.body.decode()

    def connect(self):
        viewer = socket.socket()
        viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 << 10)
        viewer.settimeout(PATIENCE)
        viewer.connect(("127.0.0.1", self.port))
        return viewer

    def send(self, content):
        self.process.stdin.write(content)
        self.process.stdin.flush()

    def next_line(self):
        return json.loads(self.process.stdout.readline())

    def finish(self):
        """Waits for a good end, and gives the rest of standard output."""
        output, errors = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0, errors.decode()
        return output.decode(errors="replace")

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.finish()


class Stream:
    """A viewer of /stream.mjpg, which reads only when it is told to."""

    def __init__(self, run):
        with run.connect() as viewer:
            viewer.sendall(b"GET /stream.mjpg HTTP/1.1\r\nHost: localhost\r\n\r\n")
            self.file = viewer.makefile("rb")
        self.status = int(self.file.readline().split()[1])
        self.headers = http.client.parse_headers(self.file)

    def __iter__(self):
        while self.file.readline() == b"--picture\r\n":
            size = int(http.client.parse_headers(self.file).get("Content-Length", -1))
            jpeg = self.file.read(size)
            if self.file.readline() != b"\r\n":
                return
            yield jpeg

    def close(self):
        self.file.close()
