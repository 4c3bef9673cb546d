"""The manual's chat host, played as its users would."""

import importlib
import random
import re
from pathlib import Path

import pytest

import ebbeflut as ef
from ebbeflut.players import RandomPlayer, Session

EBBE, FLUT = ef.Side
NEW = ef.Record(ef.Deal.from_seed(7), [])
ENGLISH = re.compile(
    r"\b(the|is|to|on|and|or|not|must|move|draws?|piles?|push|wins|score|lost|game)\b",
    re.IGNORECASE,
)


@pytest.fixture
def host(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "docs/examples")
    return importlib.import_module("host")


def in_german(move):
    match move:
        case ef.Draw(pile):
            return f"ziehen {pile}"
        case ef.Place(square):
            return f"legen {square}"
        case ef.Push(square, direction):
            return f"{square} {'links' if direction is ef.Direction.LEFT else 'hoch'}"


def test_each_user_has_a_game_of_their_own(host):
    games = {}
    assert host.answer(games, "anna", "new", "en").endswith("Set-up: Ebbe to draw")
    assert host.answer(games, "ben", "neu", "de").endswith("Aufbau: Ebbe muss ziehen")
    start = dict(games)
    assert host.answer(games, "anna", "draw 2", "en").startswith("Ebbe draws ")
    assert (games["anna"] == start["anna"], games["ben"]) == (False, start["ben"])
    host.answer(games, "anna", " Undo", "en")
    assert games == start


@pytest.mark.parametrize("computers", [{}, {FLUT: RandomPlayer()}], ids=len)
def test_a_whole_game_with_typos_has_no_english_word(host, computers):
    session, rng = Session(NEW, computers), random.Random(1)
    typos = ["zeihen 3", "", "hoch", "ziehen", "C4", "C4 links", "z1-x3", "z1 z2 z3"]
    replies = []
    while session.record.outcome is None:
        state = session.record.final_state
        text = rng.choice([in_german(rng.choice(ef.legal_moves(state))), *typos[:2]])
        text = rng.choice([text, text, rng.choice(typos)])
        session, reply = host.respond(session, state.to_move, text, "de")
        replies.append(reply)
    assert [reply for reply in replies if ENGLISH.search(reply)] == []
    assert "Das hat nicht geklappt." not in replies
    assert max(map(len, replies)) < 2000  # The limit of a chat's message.
    assert "\nSpielende: " in replies[-1]
    for text in ("ziehen 1", "aufgeben", "hallo"):
        later, reply = host.respond(session, EBBE, text, "de")
        assert (later, reply.splitlines()[-1][:10]) == (session, "Spielende:")


@pytest.mark.parametrize("text", ["ziehen 1", "v5", "hallo"])
def test_out_of_turn_whatever_the_text_is(host, text):
    session = Session(NEW)
    assert host.respond(session, FLUT, text, "de") == (session, "Ebbe ist am Zug.")
    assert host.respond(session, FLUT, text, "en") == (session, "It is Ebbe's turn.")


@pytest.mark.parametrize("text", ["zurück", "neu"])
def test_nobody_takes_back_or_replaces_a_game_against_a_person(host, text):
    session = Session(NEW.play(ef.Draw(1)))
    assert [host.respond(session, side, text, "de")[0] for side in ef.Side] == [
        session,
        session,
    ]


def test_a_forfeit_ends_the_game_until_a_new_one_is_dealt(host):
    resigned, reply = host.respond(Session(NEW), FLUT, "Aufgeben", "de")
    assert reply.endswith("\nFlut gibt auf, damit gewinnt Ebbe.")
    assert host.respond(resigned, FLUT, "ziehen 1", "de") == (resigned, reply)
    assert host.respond(resigned, FLUT, "neu", "de")[0].record.outcome is None
    late = Session(NEW.forfeit(EBBE, "time"))
    _, reply = host.respond(late, EBBE, "ziehen 1", "de")
    assert reply.endswith("\nEbbe überschreitet die Zeit, damit gewinnt Flut.")
