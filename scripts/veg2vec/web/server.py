"""The waitress server, which listens on loopback alone."""

from pathlib import Path
from typing import Any

import waitress

from veg2vec.errors import InputError
from veg2vec.web.app import MAX_REQUEST_BYTES, create_app

HOST = "127.0.0.1"
MAX_HEADER_BYTES = 2**16


def create_server(results: Path, port: int) -> Any:
    """A server that is bound but not yet running. Port 0 takes any free port."""
    app = create_app(results)
    try:
        return waitress.create_server(
            app,
            host=HOST,
            port=port,
            max_request_body_size=MAX_REQUEST_BYTES,
            max_request_header_size=MAX_HEADER_BYTES,
        )
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}; choose another with --port") from None
