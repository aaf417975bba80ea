import logging

from megakit.server import app


def test_a_failed_request_is_printed_without_its_key():
    said = ("GET /team.json?key=0123abc&lang=en", "uri='/control?token=456def'")
    record = logging.makeLogRecord({"msg": "Uncaught exception %s %s", "args": said})
    assert app._without_keys(record)
    assert record.getMessage() == (
        "Uncaught exception GET /team.json?key=…&lang=en uri='/control?token=…'"
    )
