"""A certificate authority of the tests' own. Only a Wine prefix is ever told to trust it."""

import hashlib
import ssl
import struct
import subprocess


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


class Authority:
    def __init__(self, folder):
        self.folder = folder
        self.certificate = self.issue("authority", "/CN=Torch Setup tests", "keyUsage=keyCertSign")

    def issue(self, name, subject, *extensions, signer=()):
        """A name keeps its key, since making one is slow."""
        path, file = self.folder / f"{name}.pem", self.folder / f"{name}.key"
        key = ["-key", file] if file.exists() else ["-newkey", "rsa:2048", "-nodes", "-keyout", file]
        added = [word for extension in extensions for word in ("-addext", extension)]
        run("openssl", "req", "-x509", *key, "-out", path, "-subj", subject, "-days", "30", *added, *signer)
        return path

    def sign(self, program, name, organisation=None):
        """The program's bytes, signed for that publisher."""
        leaf = self.issue(
            "leaf",
            f"/O={organisation or name}/CN={name}",
            "basicConstraints=CA:FALSE",
            "extendedKeyUsage=codeSigning",
            signer=["-CA", self.certificate, "-CAkey", self.certificate.with_suffix(".key")],
        )
        signed = self.folder / "signed.exe"
        signed.unlink(missing_ok=True)
        key = leaf.with_suffix(".key")
        run("osslsigncode", "sign", "-certs", leaf, "-key", key, "-h", "sha256", "-in", program, "-out", signed)
        return signed.read_bytes()

    def be_trusted_by(self, wine):
        """As the certificate manager stores a root: one property, the certificate itself."""
        encoded = ssl.PEM_cert_to_DER_cert(self.certificate.read_text())
        key = (
            rf"HKCU\Software\Microsoft\SystemCertificates\Root\Certificates\{hashlib.sha1(encoded).hexdigest().upper()}"
        )
        wine.set_registry(key, Blob=struct.pack("<3I", 32, 1, len(encoded)) + encoded)
