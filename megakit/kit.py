"""What a game from outside is written with. These names are kept; docs/own-game.md shows them."""

from megakit.core.actions import Action, BaseEndTurn, BaseState, BaseView, Roll, base_view
from megakit.core.books import Books, look_up, require
from megakit.core.dice import Modifier
from megakit.core.fields import Amount, Count, Country, Model, Name, Positive, Text
from megakit.core.text import Translator, msg
from megakit.core.upgrades import new_field
from megakit.house.concept import Concept
from megakit.house.game import megagame
from megakit.house.rules.state import HouseState, holders, playing
from megakit.house.rules.tracks import move_track
from megakit.parts.board import Board, plain_board, value_panel
from megakit.parts.bots import Bots
from megakit.parts.debrief.chapters import Findings, Story
from megakit.parts.debrief.part import Debrief
from megakit.parts.debrief.record import Record
from megakit.parts.forms import Forms, plain_forms
from megakit.parts.game import Game
from megakit.parts.paper import Paper
from megakit.ui.charts import PALETTE, chart, figure, line
from megakit.ui.form import Card, Form
from megakit.ui.generated import add_fields
from megakit.ui.nodes import Node, h, table
from megakit.ui.panels import panel

__all__ = [
    "PALETTE", "Action", "Amount", "BaseEndTurn", "BaseState", "BaseView", "Board", "Books", "Bots",
    "Card", "Concept", "Count", "Country", "Debrief", "Findings", "Form", "Forms", "Game",
    "HouseState", "Model", "Modifier", "Name", "Node", "Paper", "Positive", "Record", "Roll",
    "Story", "Text", "Translator", "add_fields", "base_view", "chart", "figure", "h", "holders",
    "line", "look_up", "megagame", "move_track", "msg", "new_field", "panel", "plain_board",
    "plain_forms", "playing", "require", "table", "value_panel",
]  # fmt: skip
