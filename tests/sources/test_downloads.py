"""Downloads, against a server on loopback."""

import hashlib
import io
import socket
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from factmask.environment import Environment
from factmask.errors import FactmaskError
from factmask.sources import manifest, transfer
from factmask.sources.cache import fetch
from factmask.sources.manifest import Download, Origin
from factmask.sources.receipts import Receipt

NAME = "fnc/train_bodies.csv"


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("wanted/a.txt", "a" * 5000)
        archive.writestr("other/b.txt", "b" * 600_000)
    return buffer.getvalue()


CONTENT = zipped()


class Mirrors(BaseHTTPRequestHandler):
    """The first part of the path says how the mirror behaves."""

    def do_GET(self):
        kind = self.path.split("/")[1]
        self.server.asked.append(kind)
        failing = kind == "flaky" and self.server.asked.count(kind) < 3
        body = b"<html>Moved</html>" if kind == "page" else CONTENT
        self.server.headers.append(self.headers)
        start = int(self.headers.get("Range", "=0-").split("=")[1][:-1]) * (kind == "weak")
        if start:
            self.send_response(206)
            body = body[start:]
        else:
            self.send_response(404 if kind == "gone" else 503 if failing else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100_000] if kind in ("half", "weak") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(transfer, "PAUSES_BEFORE_RETRY", (0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirrors) as running:
        running.asked, running.headers = [], []
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def origins(port, *kinds, keep=None):
    mirrors = tuple(f"http://127.0.0.1:{port}/{kind}" for kind in kinds)
    checksum = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"
    return (Origin(Download("file.zip", checksum, mirrors, (keep,) if keep else ()), keep),)


@pytest.mark.parametrize("broken", ["page", "half", "gone"])
def test_the_next_mirror_follows_a_broken_one(server, tmp_path, broken):
    assert fetch(origins(server.server_port, broken, "good"), tmp_path).read_bytes() == CONTENT


def test_a_passing_fault_is_retried(server, tmp_path):
    assert fetch(origins(server.server_port, "flaky"), tmp_path).read_bytes() == CONTENT
    assert server.asked == ["flaky"] * 3


def test_a_transfer_that_keeps_breaking_off_is_resumed(server, tmp_path):
    assert fetch(origins(server.server_port, "weak"), tmp_path).read_bytes() == CONTENT
    assert len(server.asked) > 5


def test_a_later_run_resumes_where_a_failed_one_stopped(server, tmp_path):
    with pytest.raises(FactmaskError, match="broke off"):
        fetch(origins(server.server_port, "half"), tmp_path)
    server.headers.clear()
    assert fetch(origins(server.server_port, "weak"), tmp_path).read_bytes() == CONTENT
    assert server.headers[0]["Range"].startswith("bytes=") and not [*tmp_path.glob("partial/*")]


def test_requests_name_factmask(server, tmp_path):
    fetch(origins(server.server_port, "good"), tmp_path)
    assert server.headers[0]["User-Agent"].startswith("factmask/")


def test_glove_has_two_owners_and_a_model_keeps_to_its_copy(server, tmp_path, monkeypatch):
    hosts = {url.split("/")[2] for o in manifest.MANIFEST["glove"] for url in o.download.mirrors}
    assert {host.endswith("stanford.edu") for host in hosts} == {True, False}
    (ours,) = origins(server.server_port, "good")
    ours = Origin(ours.download, sha256=hashlib.sha256(CONTENT).hexdigest())
    other = Download(
        "other.zip", "sha256:0", origins(server.server_port, "page")[0].download.mirrors
    )
    monkeypatch.setitem(manifest.MANIFEST, "glove", (Origin(other, sha256="0"), ours))
    receipt = Receipt(name="glove", sha256=ours.sha256, status="official")
    assert receipt.locate(Environment(cache_dir=tmp_path)).read_bytes() == CONTENT
    assert server.asked == ["good"]


def test_a_cache_that_cannot_be_written_names_the_setting(server, tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(FactmaskError, match="Set FACTMASK_CACHE"):
        fetch(origins(server.server_port, "good"), tmp_path / "home" / ".cache")


def test_with_no_mirror_left_the_error_names_file_and_fix(server, tmp_path, monkeypatch):
    monkeypatch.setitem(manifest.MANIFEST, NAME, origins(server.server_port, "page", "half"))
    with pytest.raises(FactmaskError, match=rf"(?s){NAME}.*checksum.*broke off.*data_dir"):
        Receipt.issue(NAME, Environment(cache_dir=tmp_path))
    assert [path for path in tmp_path.glob("downloads/*") if path.suffix != ".lock"] == []


def test_an_unreachable_mirror_is_not_retried(tmp_path, monkeypatch):
    monkeypatch.setattr(transfer.time, "sleep", lambda _: pytest.fail("waited for a retry"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(FactmaskError, match="no connection"):
            fetch(origins(closed.getsockname()[1], "good"), tmp_path)


def test_runs_that_share_the_cache_download_once(server, tmp_path):
    source = origins(server.server_port, "good")
    with ThreadPoolExecutor(4) as pool:
        contents = list(pool.map(lambda _: fetch(source, tmp_path).read_bytes(), range(4)))
    assert contents == [CONTENT] * 4
    assert server.asked == ["good"]


def test_only_the_wanted_folder_of_an_archive_is_kept(server, tmp_path):
    folder = fetch(origins(server.server_port, "good", keep="wanted"), tmp_path)
    assert sorted(path.name for path in folder.parent.rglob("*")) == ["a.txt", "wanted"]


def test_a_source_may_be_one_file_of_an_archive(server, tmp_path):
    (whole,) = origins(server.server_port, "good", keep="wanted")
    assert fetch([Origin(whole.download, "wanted/a.txt")], tmp_path).read_text() == "a" * 5000


def test_a_damaged_cache_entry_is_noticed(server, tmp_path, monkeypatch):
    monkeypatch.setitem(manifest.MANIFEST, NAME, origins(server.server_port, "good"))
    environment = Environment(cache_dir=tmp_path)
    receipt = Receipt.issue(NAME, environment)
    receipt.locate(environment).write_text("damaged")
    for use in (receipt.locate, lambda where: Receipt.issue(NAME, where)):
        with pytest.raises(FactmaskError, match="Delete"):
            use(environment)
