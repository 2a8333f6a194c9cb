"""The right answers are those of sshd(8), under AUTHORIZED_KEYS FILE FORMAT."""

from hashlib import sha256

import asyncssh
import pytest
from asyncssh import sk_eddsa
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.ssh import connect, new_key
from tetris_tui.server.authorized_keys import check, why_refused

KEY = new_key()
LINE = KEY.export_public_key().decode().strip()


@pytest.fixture
def verdict(tmp_path):
    """A function that says why a file of this text refuses `KEY`, or "" if it does not."""

    def verdict(text, address="10.1.2.3"):
        (tmp_path / "keys").write_text(text)
        return why_refused(tmp_path / "keys", KEY.get_fingerprint(), address)

    return verdict


@pytest.mark.parametrize(
    "options",
    [
        "",
        "restrict,pty",
        "no-port-forwarding,No-X11-Forwarding",
        'environment="X"',
        'environment="A=b, \\"c\\" d",permitopen="h:1"',
        'expiry-time="29990101"',
        'expiry-time="299901011230Z"',
        'from="10.0.0.0/8"',
        'FROM="10.1.?.*,!10.9.*"',
    ],
)
def test_these_let_the_key_in(verdict, options):
    assert verdict(f"# friends\n\n{options} {LINE} ann@home\n") == ""


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ('expiry-time="20200101"', "has expired"),
        ("restrict", "terminal"),
        ("pty,no-pty", "terminal"),
        ('FROM="192.168.*"', "from there"),
        ('from="10.*,!10.1.2.3"', "from there"),
        ('from="localhost"', "from there"),
    ],
)
def test_these_keep_it_out(verdict, options, reason):
    assert reason in verdict(f"{options} {LINE}")


@pytest.mark.parametrize(
    "options",
    ["cert-authority", 'command="ls"', "verify-required", "what", 'expiry-time="soon"', 'from="a'],
)
def test_a_line_that_cannot_be_honoured_is_logged_and_locks_nobody_else_out(
    verdict, caplog, options
):
    assert verdict(f"{options} {LINE}") == "is not authorized"
    assert "line 1, is refused" in caplog.text
    assert verdict(f"{options} {LINE}\nssh-ed25519 AAAA\n{LINE}") == ""


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_localhost_is_the_loopback(verdict, address):
    assert verdict(f'from="localhost" {LINE}', address) == ""


def test_a_file_with_no_key_is_refused_at_the_start(tmp_path):
    (tmp_path / "keys").write_text("junk\n")
    with pytest.raises(ValueError, match="no usable public key"):
        check(tmp_path / "keys")


def security_key(monkeypatch, *, is_touched):
    """Make a FIDO key in software, which signs as OpenSSH's PROTOCOL.u2f describes."""
    secret = Ed25519PrivateKey.generate()
    flags, counter = int(is_touched), 1

    def sign(data, application, *_):
        signed = sha256(application.encode()).digest() + bytes([flags]) + counter.to_bytes(4)
        return flags, counter, secret.sign(signed + sha256(data).digest()), b""

    public = secret.public_key().public_bytes_raw()
    monkeypatch.setattr(sk_eddsa, "sk_enroll", lambda *_: (public, b"handle"))
    monkeypatch.setattr(sk_eddsa, "sk_sign", sign)
    return asyncssh.generate_private_key("sk-ssh-ed25519@openssh.com")


@pytest.mark.parametrize(
    ("lines", "is_touched", "gets_in"),
    [
        ([""], True, True),
        ([""], False, False),
        (["no-touch-required"], False, True),
        (['no-touch-required,from="10.*"', ""], False, False),
    ],
)
async def test_a_security_key_needs_a_touch_unless_its_line_says_otherwise(
    hosting, tmp_path, monkeypatch, lines, is_touched, gets_in
):
    key = security_key(monkeypatch, is_touched=is_touched)
    public = key.export_public_key().decode()
    (tmp_path / "keys").write_text("".join(f"{options} {public}" for options in lines))
    await hosting.start(authorized_keys=tmp_path / "keys")
    if gets_in:
        (await connect(hosting.port, key=key)).abort()
    else:
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(hosting.port, key=key)
