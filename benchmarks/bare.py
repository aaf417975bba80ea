"""The least that any server must do for a story: store it in SQLite, and push it.

Usage: python -m benchmarks.bare PORT FILE
"""

import asyncio
import sqlite3
import sys

from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketHandler

LISTENERS = set()


class Live(WebSocketHandler):
    def open(self):
        self.set_nodelay(True)
        LISTENERS.add(self)

    def on_close(self):
        LISTENERS.discard(self)


class Story(RequestHandler):
    def post(self):
        with self.settings["db"] as db:
            db.execute("INSERT INTO stories VALUES (?)", [self.request.body])
        for listener in LISTENERS:
            listener.write_message(self.request.body)
        self.write({})


async def main(port, file):
    db = sqlite3.connect(file)
    db.execute("CREATE TABLE stories (text)")
    Application([("/live", Live), ("/team.json", Story)], db=db).listen(int(port), "127.0.0.1")
    print("listening", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
