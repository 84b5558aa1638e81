"""A random agent for Kaggle's connectx, on the standard library's HTTP server."""

import json
import random
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer


class Agent(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        top_row = asked["state"]["observation"]["board"][: asked["configuration"]["columns"]]
        action = random.choice([column for column, piece in enumerate(top_row) if not piece])
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps({"action": action}).encode())


if __name__ == "__main__":
    HTTPServer(("127.0.0.1", int(sys.argv[1])), Agent).serve_forever()
