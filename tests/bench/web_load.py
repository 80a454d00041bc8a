"""Loads on the web server, for the flood and the soak. Each is bounded, and only for our own."""

import contextlib
import http.client
import random
import re
import socket
import time
from collections import Counter

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
# The head of a message of 4,000 bytes.
HALF_A_MESSAGE = b"\x82\xfe\x0f\xa0\0\0\0\0"
_PINGS = b"\x89\x80\0\0\0\0" * 5000
_SOURCES = 50


def page_urls(address):
    """What a first visit fetches."""
    with contextlib.closing(http.client.HTTPConnection(*address, timeout=20)) as connection:
        connection.request("GET", "/")
        text = connection.getresponse().read().decode()
    build, runtime = re.search(r'data-build="(.*?)" data-runtime="(.*?)"', text).groups()
    urls = ["/", *(f"/{url}" for url in re.findall(r'(?:src|href)="(.*?)"', text))]
    urls.append(f"/{build}/game.zip")
    if not runtime.startswith("https:"):
        urls += [f"/{runtime}python_stdlib.zip", f"/{runtime}pyodide.asm.wasm"]
    return urls


def request_for(url):
    return f"GET {url} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode()


def keep_visiting(address, seconds, visits_per_s):
    """First visits from many addresses, among rude ones. Returns the counts and the bytes."""
    urls, dice, counts = page_urls(address), random.Random(1), Counter()
    rude = [UPGRADE + _PINGS, dice.randbytes(9000), request_for(urls[-1]), request_for("/no")]
    began_s = time.monotonic()
    for visit in range(int(seconds * visits_per_s)):
        time.sleep(max(began_s + visit / visits_per_s - time.monotonic(), 0))
        if time.monotonic() - began_s >= seconds:
            break
        source = (f"127.0.2.{1 + visit % _SOURCES}", 0)
        connection = http.client.HTTPConnection(*address, timeout=20, source_address=source)
        with contextlib.closing(connection):
            for url in urls:
                connection.request("GET", url, headers={"Accept-Encoding": "gzip"})
                response = connection.getresponse()
                counts["bytes"] += len(response.read())
                counts[response.status] += 1
        # It hangs up after the first of the answer.
        with contextlib.suppress(OSError), socket.create_connection(address, 1, source) as sock:
            sock.sendall(rude[visit % len(rude)])
            sock.recv(1)
    return counts
