"""What the room is sent, which is drawn while its entry is being saved."""

import asyncio
import sqlite3
from contextlib import closing

import megakit
from megakit.hall import Hall
from megakit.hall.following import CurrentGame
from megakit.server.feed import Feed
from megakit.server.reader import Reader
from tests.support import refused

LOOK = ("en", "phone")


class Phone:
    def __init__(self):
        self.heard = []

    def deliver(self, message):
        self.heard.append(message.decode())


async def hall_with_a_phone(game):
    megakit.create(game, "watch-the-skies")
    feed, phone = Feed(Reader(CurrentGame(Hall.private(game)))), Phone()
    await feed.reader.catch_up()
    feed.listeners[phone] = LOOK
    feed.drawing.whole(LOOK)
    return feed, phone


def enter(feed, action, text):
    engine = feed.reader.current.engine
    return feed.reader.run(lambda: engine.submit({"action": action, "text": text}), enters=True)


def test_a_story_that_the_disk_refuses_reaches_nobody(tmp_path):
    async def play():
        feed, phone = await hall_with_a_phone(game := tmp_path / "day.megakit")
        prepare, drawn = feed.reader.forewarn, []
        feed.reader.forewarn = lambda shown: (drawn.append(shown.public["news"]), prepare(shown))
        feed.reader.current.engine.log.patience = 0.05
        with closing(sqlite3.connect(game)) as other:
            other.execute("BEGIN")
            other.execute("SELECT * FROM entries").fetchone()  # it holds up the commit alone
            with refused("error.game_busy"):
                await enter(feed, "news", "Never saved")
        assert [[story["text"] for story in news] for news in drawn] == [["Never saved"]]
        assert not phone.heard
        assert not feed.public["news"]
        await enter(feed, "news", "Saved")
        [message] = phone.heard
        assert "Saved" in message
        assert "Never saved" not in message + str(feed.drawing.whole(LOOK))

    asyncio.run(play())


def test_stories_at_once_all_arrive_and_a_secret_among_them_sends_nothing(tmp_path):
    async def play():
        feed, phone = await hall_with_a_phone(tmp_path / "day.megakit")
        await enter(feed, "note", "A secret")
        assert not phone.heard
        stories = [f"Story {number}" for number in range(8)]
        await asyncio.gather(*(enter(feed, "news", text) for text in stories))
        assert [story["text"] for story in feed.public["news"]] == stories
        assert all(text in "".join(phone.heard) for text in stories)

    asyncio.run(play())
