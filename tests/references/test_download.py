import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from veg2vec.errors import InputError
from veg2vec.references.download import MAX_BYTES, download

TABLE = b"Common Name,CBM Names\nOkra,Rutin\n"
CHECKSUM = hashlib.sha256(TABLE).hexdigest()
WHOLE = (200, len(TABLE), TABLE)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, length, body = self.server.replies.pop(0)
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Downloads from a server that gives these replies in turn, and returns the replies left over."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()

        def fetch(*replies):
            server.replies = list(replies)
            url = f"http://127.0.0.1:{server.server_port}/table.csv?token=secret"
            download(url, CHECKSUM, tmp_path / "new", tmp_path, pause=0)
            assert (tmp_path / "new").read_bytes() == TABLE
            return server.replies

        yield fetch
        server.shutdown()


def test_a_busy_server_and_a_cut_off_reply_are_tried_again(fetch):
    assert fetch((503, 0, b""), (200, len(TABLE), TABLE[:9]), WHOLE) == []


@pytest.mark.parametrize(("earlier", "unused"), [(TABLE, [WHOLE]), (b"damaged", [])])
def test_only_an_intact_earlier_download_is_reused(fetch, tmp_path, earlier, unused):
    (tmp_path / CHECKSUM).write_bytes(earlier)
    assert fetch(WHOLE) == unused


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((200, 2, b"hi"), f"but the config expects {CHECKSUM}"),
        ((404, 0, b""), "table.csv: Not Found"),
        ((200, MAX_BYTES + 9, b"x"), "past the limit"),
    ],
)
def test_a_failure_names_its_cause_but_not_the_query_string(fetch, tmp_path, reply, message):
    with pytest.raises(InputError, match=message) as failure:
        fetch(reply)
    assert "secret" not in str(failure.value)
    assert list(tmp_path.iterdir()) == []
