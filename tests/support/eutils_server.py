"""A loopback E-utilities server that keeps NCBI's documented rules and can fail in its known ways."""

import json
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

from pubmed_index import Index
from pubmed_records import article_set, plain_article

FAULTS = ("400", "429", "500", "503", "error", "empty", "html", "cut", "hang up", "drop", "silence", "omit")
CAP = 9_999


@dataclass
class Request:
    time: float
    utility: str
    parameters: dict
    fault: str | None = None
    over_limit: bool = False
    seconds: float = 0
    """How long the reply took to make."""


class EutilsServer(ThreadingHTTPServer):
    """Use in a `with` block. `fault(request)` names one of `FAULTS`, or None for a sound reply.

    `uid_ranges` may be "refused" or "ignored", and `rates` are requests per second without and with a key.
    """

    def __init__(self, papers, fault=lambda request: None, rates=(3, 10), uid_ranges="honoured", retry_after=2):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.fault, self.rates, self.uid_ranges, self.retry_after = fault, rates, uid_ranges, retry_after
        self.url = f"http://127.0.0.1:{self.server_port}/entrez/eutils/"
        self.requests = []
        self.delivered = Counter()
        self.lock = threading.Lock()
        self.publish(papers)

    def publish(self, papers):
        self.index = Index(papers)
        columns = (papers[name].tolist() for name in ("pmid", "title", "abstract", "year", "retracted"))
        self.records = {row[0]: row for row in zip(*columns, strict=True)}

    def calls(self, utility):
        return [request for request in self.requests if request.utility == utility]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # Clients are killed on purpose.
            super().handle_error(request, client_address)

    def admit(self, utility, parameters):
        with self.lock:
            request = Request(time.monotonic(), utility, parameters)
            rate = self.rates["api_key" in parameters]
            request.over_limit = len(self.requests) >= rate and request.time - self.requests[-rate].time < 1
            self.requests.append(request)
            request.fault = "429" if request.over_limit else self.fault(request)
        return request

    def esearch(self, parameters, omit):
        term, start = parameters["term"], int(parameters.get("retstart", 0))
        if start >= CAP or ("[UID]" in term and self.uid_ranges == "refused"):
            return _error("eSearchResult", "Search Backend failed: the query is not supported")
        hits, dropped = self.index.search(term.partition(" AND ")[0] if self.uid_ranges == "ignored" else term)
        if "mindate" in parameters and "maxdate" in parameters:
            hits = hits & self.index.between(parameters["datetype"], parameters["mindate"], parameters["maxdate"])
        pmids = self.index.papers["pmid"][hits].tolist()
        listed = pmids[:CAP][start : start + int(parameters.get("retmax", 20))][omit:]
        errors = [f"<PhraseNotFound>{escape(term)}</PhraseNotFound>" for term in dropped if term[0] != '"']
        notes = [f"<QuotedPhraseNotFound>{escape(t)}</QuotedPhraseNotFound>" for t in dropped if t[0] == '"']
        notes += [] if pmids else ["<OutputMessage>No items found.</OutputMessage>"]
        return (
            f"<eSearchResult><Count>{len(pmids)}</Count><RetMax>{len(listed)}</RetMax>"
            f"<RetStart>{start}</RetStart><IdList>{''.join(f'<Id>{pmid}</Id>' for pmid in listed)}</IdList>"
            f"<TranslationSet/><QueryTranslation>{escape(term.lower())}</QueryTranslation>"
            f"<ErrorList>{''.join(errors)}</ErrorList><WarningList>{''.join(notes)}</WarningList></eSearchResult>"
        )


def _error(root, message):
    return f'<?xml version="1.0" encoding="UTF-8" ?>\n<{root}><ERROR>{message}</ERROR></{root}>'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(urlsplit(self.path).query)

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def log_message(self, *arguments):
        pass

    def _answer(self, query):
        server, parameters = self.server, dict(parse_qsl(query))
        request = server.admit(urlsplit(self.path).path.rpartition("/")[2].removesuffix(".fcgi"), parameters)
        fault, pmids = request.fault, []
        if not {"tool", "email"} <= parameters.keys() or parameters.get("db") != "pubmed":
            return self._send(400, _error("eFetchResult", "tool, email and db are required"))
        if fault in ("400", "429", "500", "503"):
            message = {"400": "API key invalid", "429": "API rate limit exceeded"}.get(fault, "Server error")
            return self._send(int(fault), json.dumps({"error": message, "api-key": parameters.get("api_key")}))
        if fault in ("drop", "silence"):
            return self.rfile.read(1) if fault == "silence" else None  # Until the client gives up.
        if request.utility == "esearch":
            body = server.esearch(parameters, omit=fault == "omit")
        else:
            pmids = [pmid for pmid in map(int, parameters["id"].split(",")) if pmid in server.records]
            pmids = pmids[fault == "omit" :]
            body = article_set(*(plain_article(*server.records[pmid]) for pmid in pmids))
        request.seconds = time.monotonic() - request.time
        spoiled = {
            "error": _error(f"e{request.utility[1:].title()}Result", "Backend failed: try again"),
            "empty": "",
            "html": "<!DOCTYPE html><html><body><h1>Server error</h1></body></html>",
            "cut": body[: len(body) // 2],
        }
        if fault in (None, "omit"):
            with server.lock:
                server.delivered.update(pmids)
        return self._send(200, spoiled.get(fault, body), hang_up=fault == "hang up")

    def _send(self, status, text, hang_up=False):
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/xml; charset=UTF-8" if status == 200 else "application/json")
        self.send_header("Content-Length", str(len(body)))
        if status == 429:
            self.send_header("Retry-After", str(self.server.retry_after))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if hang_up else body)
