"""A certificate for localhost, which signs itself."""

import subprocess

from tests.support.programs import require


def make_certificate(folder):
    """Gives its file, and that of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext"
    names = ["subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key]
    subprocess.run([require("openssl"), *make.split(), *names], check=True, capture_output=True)
    return certificate, key
