"""Hold the trainer's compiled rules and networks to the library's."""

import importlib
import json
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import ebbeflut as ef
from ebbeflut._core import kernel
from ebbeflut._engine import features
from ebbeflut._engine.beam import Beam, turn_of
from ebbeflut._engine.networks import POINT, Model, fitted_model
from tests.support.games import GAMES, HUGE_TURNS

SCRIPTS = Path(__file__).parents[1] / "scripts"
PLAYED = [*HUGE_TURNS, *(state for game in GAMES for state in game.states[4::9])]
TURNS = [turn_of(state) for state in PLAYED if not state.is_over]


@pytest.fixture(scope="module")
def trainer():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(SCRIPTS)
        train = importlib.import_module("train")
    parts = ("rules", "features", "search")
    return SimpleNamespace(
        train=train,
        shipped=train.read_player(train.WEIGHTS),
        **{name: sys.modules[f"training.{name}"] for name in parts},
    )


def position_of(trainer, turn):
    position = np.zeros(1, trainer.rules.POSITION)[0]
    position["layout"], position["stage"] = list(turn.layout), turn.stage()
    for cards in turn.undrawn.values():
        position["layout"][list(cards)] = trainer.rules.UNDRAWN
    if turn.side is ef.Side.FLUT:
        trainer.rules.hand_over(position)
    return position


def search(trainer, turn, width):
    memory = trainer.search.new_search()
    card = turn.in_hand and 25 + turn.in_hand % 25
    start = position_of(trainer, turn)
    trainer.search.find_plans(memory, trainer.shipped, start, card, width, width)
    return memory


def test_the_same_features(trainer):
    def listed(function, turn):
        found = np.zeros(1, trainer.features.FEATURES)[0]
        function(found, position_of(trainer, turn))
        return Counter(found["numbers"][: found["count"]].tolist())

    def pushes(side, layout):
        return Counter(features.push_features(side, kernel.open_pushes(layout, side)))

    for turn in TURNS:
        side, layout, stacks, pairs = turn.side, turn.layout, Counter(), Counter()
        for cell, shape in enumerate(turn.shapes):
            stacks.update(features.stack_features(side, cell, shape))
        places = features.places_of(side, layout, turn.undrawn)
        for owner, groups in features.MATCHING_GROUPS.items():
            for group in groups:
                pairs.update(features.pair_features(owner is not side, group(places)))
        for_guide = stacks + pushes(side, layout)
        for_judge = stacks + pushes(side.opponent, layout) + pairs
        assert listed(trainer.features.list_for_guide, turn) == for_guide
        assert listed(trainer.features.list_for_judge, turn) == for_judge


def test_the_same_pushes_points_and_values_of_the_guide(trainer):
    beam, pushes = Beam(fitted_model()), 0
    for turn in TURNS:
        seen = set()
        roots = list(beam.roots(turn, seen))
        children = beam.expand(turn, roots, seen)
        pushes += len(children)
        expected = {
            (position_of(trainer, turn.at(n)).tobytes(), n.gain / POINT): n
            for n in roots + children
        }
        memory = search(trainer, turn, width=8)
        nodes = memory["nodes"][: memory["count"]]
        found = {
            (node["position"].tobytes(), node["gain"]): node
            for node in nodes[nodes["parent"] < len(roots)]
        }
        assert found.keys() == expected.keys()
        for key, node in expected.items():
            assert int(found[key]["pushes"]).bit_count() == node.pushes.bit_count()
            if node.pushes:  # Otherwise the judge may have replaced the value.
                assert found[key]["value"] == pytest.approx(
                    node.value / POINT, abs=1e-3
                )
    assert pushes > 100


def test_the_same_values_of_the_judge_and_of_whole_turns(trainer):
    beam, agreements = Beam(fitted_model()), []
    for turn in TURNS:
        plans = search(trainer, turn, width=8)["plans"]
        best = beam.best_plans(turn, 8, 8)[0]
        end = position_of(trainer, turn.at(best))
        judged = trainer.search.judged(
            trainer.search.new_search(), trainer.shipped.judge, end
        )
        assert judged == pytest.approx((best.value - best.gain) / POINT, abs=1e-3)
        agreements.append(abs(plans["values"][0] - best.value / POINT) < 1e-3)
    # The two beams may break ties between equal values differently.
    assert np.mean(agreements) > 0.9


def test_mirrored_features_are_those_of_the_mirrored_position(trainer):
    images = trainer.features.mirror_images()
    one, other = np.zeros(2, trainer.features.FEATURES)
    for state in PLAYED[::5]:
        for found, each in ((one, state), (other, ef.transpose(state))):
            trainer.features.list_for_judge(found, position_of(trainer, turn_of(each)))
        assert sorted(images[one["numbers"][: one["count"]]]) == sorted(
            other["numbers"][: other["count"]]
        )


@pytest.fixture
def train(trainer, monkeypatch, tmp_path):
    monkeypatch.setattr(trainer.train, "GAMES_A_ROUND", 4)

    def run(name, *flags):
        output = tmp_path / f"{name}.json"
        files = f"--output={output}", f"--checkpoint={tmp_path / name}"
        sizes = "--games=12", "--every=4", "--rival-games=2"
        monkeypatch.setattr(sys, "argv", ["train.py", *files, *sizes, *flags])
        trainer.train.main()
        return output.read_text()

    return run


def interrupt_a_run(trainer, train, name):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trainer.train, "play_match", interrupt)
        with pytest.raises(KeyboardInterrupt):
            train(name)


def test_a_resumed_run_gives_the_weights_of_an_unbroken_one(trainer, train, capsys):
    whole = train("whole")
    assert capsys.readouterr().out.count("% against the rival") == 3
    interrupt_a_run(trainer, train, "broken")
    is_same = train("broken") == whole  # A diff of megabytes would take minutes.
    assert is_same
    assert "after 4 games" in capsys.readouterr().out
    assert Beam(Model(**json.loads(whole))).best_plans(TURNS[-1], 2, 2)


def test_another_seed_gives_other_weights_and_needs_its_own_checkpoint(trainer, train):
    # A finished run leaves no checkpoint, so the second one may use the same name.
    assert len({train("one"), train("one", "--seed=1")}) == 2
    interrupt_a_run(trainer, train, "one")
    with pytest.raises(SystemExit, match="from a run with --games 12 --seed 0"):
        train("one", "--seed=1")


@pytest.mark.parametrize("content", [b"", b"text", b"PK\x03\x04 cut short"])
def test_a_damaged_checkpoint_is_refused_and_kept(train, tmp_path, content):
    (tmp_path / "run").write_bytes(content)
    with pytest.raises(SystemExit, match="is damaged"):
        train("run")
    assert (tmp_path / "run").read_bytes() == content


def test_a_missing_rival_or_one_of_another_shape_is_refused(trainer, train, tmp_path):
    rival = tmp_path / "rival.json"
    with pytest.raises(SystemExit, match="holds no weights"):
        train("run", f"--rival={rival}")
    guide = trainer.shipped.guide
    trainer.train.write_player(trainer.search.Player(guide, guide), rival)
    with pytest.raises(SystemExit, match="the judge must have"):
        train("run", f"--rival={rival}")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--games=500", "name an --output"),
        ("--seed=1", "name an --output"),
        ("--output=.", "is a directory"),
        ("--output=same --checkpoint=./same", "different files"),
    ],
)
def test_a_bad_output_is_refused(trainer, monkeypatch, capsys, flags, message):
    monkeypatch.setattr(sys, "argv", ["train.py", *flags.split()])
    with pytest.raises(SystemExit):
        trainer.train.parse_arguments()
    assert message in capsys.readouterr().err


def test_only_the_default_run_writes_the_shipped_weights(trainer, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["train.py"])
    assert trainer.train.parse_arguments().output == trainer.train.WEIGHTS


def test_training_learns(trainer):
    training = trainer.train.Training(games=750, seed=0)
    untrained = trainer.train.Training(games=750, seed=0).player()
    for _ in range(3):
        training.play_round()
    players, rng = (training.player(), untrained), np.random.default_rng(0)
    assert trainer.train.play_match(trainer.search.new_search(), players, 50, rng) > 0.7
