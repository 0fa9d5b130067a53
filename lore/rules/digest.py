"""SHA-256 without `hashlib`, which loads OpenSSL and so adds a third to a server's memory."""

from __future__ import annotations

import sys

try:
    _sha256 = __import__("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256
except ImportError:  # some builds have OpenSSL's alone
    _sha256 = __import__("hashlib").sha256


def digest_of(text: str) -> str:
    """In hexadecimal."""
    return str(_sha256(text.encode("utf-8", "surrogatepass")).hexdigest())
