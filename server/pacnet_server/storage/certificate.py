"""The server's identity: a key and a self-signed certificate, made on first start.

No authority vouches for it. Clients remember its fingerprint, so it must outlive every restart.
"""

import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from OpenSSL import SSL
from twisted.internet.interfaces import IOpenSSLContextFactory
from zope.interface import implementer

from pacnet_server.storage.data_dir import using
from pacnet_shared.disk.writing import replace_file
from pacnet_shared.errors import PacnetError


@implementer(IOpenSSLContextFactory)
class Identity:
    """Serves as Twisted's TLS options."""

    def __init__(self, pem: bytes) -> None:
        certificate = x509.load_pem_x509_certificate(pem)
        key = serialization.load_pem_private_key(pem, password=None)
        if not isinstance(key, ec.EllipticCurvePrivateKey):
            raise ValueError("not an elliptic-curve key")
        self.fingerprint = certificate.fingerprint(hashes.SHA256()).hex()
        self._context = SSL.Context(SSL.TLS_SERVER_METHOD)
        self._context.set_min_proto_version(SSL.TLS1_3_VERSION)
        # A connection is nearly always quiet, and these buffers would be most of its memory.
        self._context.set_mode(SSL.MODE_RELEASE_BUFFERS)
        self._context.set_session_cache_mode(SSL.SESS_CACHE_OFF)
        self._context.use_certificate(certificate)
        self._context.use_privatekey(key)
        self._context.check_privatekey()

    def getContext(self) -> SSL.Context:
        return self._context


def new_pem() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "pacnet")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
        not_valid_after=datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def load_identity(data_dir: Path) -> Identity:
    path = data_dir / "identity" / "server.pem"
    with using(path):
        if not path.exists():
            _create(path)
        # A copy from a backup may have come back readable by all.
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        pem = path.read_bytes()
    try:
        return Identity(pem)
    except (ValueError, TypeError, UnsupportedAlgorithm, x509.InvalidVersion, SSL.Error):
        raise PacnetError(
            f"{path} is damaged: restore a copy, or delete its folder to get a new fingerprint"
        ) from None


def _create(path: Path) -> None:
    """Of servers that start together, one wins: no system renames a folder onto a full one."""
    data_dir = path.parent.parent
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=data_dir, prefix=".draft-"))
    try:
        replace_file(draft / path.name, new_pem())
        draft.rename(path.parent)
    except OSError:
        if not path.exists():
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
