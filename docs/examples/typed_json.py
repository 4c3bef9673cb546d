"""What a type checker knows of JSON data.

Both mypy --strict and pyright check this file. Each ignore comment marks a mistake,
and they would report the comment if they missed the mistake.
"""

# pyright: reportUnnecessaryTypeIgnoreComment=true

from typing import Literal, assert_never, assert_type

import ebbeflut as ef
from ebbeflut.data import (
    EffectData,
    ObservationData,
    OutcomeData,
    PlanData,
    RecordData,
    StateData,
    StepData,
)


def each_value_has_its_type(record: ef.Record, plan: ef.Plan) -> None:
    """Convert each kind of value."""
    state, step = record.final_state, record.steps()[0]
    assert_type(ef.to_dict(ef.observe(state)), ObservationData)
    assert_type(ef.to_dict(state, reveal=True), StateData)
    assert_type(ef.to_dict(step), StepData)
    assert_type(ef.to_dict(step.effect), EffectData)
    assert_type(ef.to_dict(ef.Outcome(1, 2)), OutcomeData)
    assert_type(ef.to_dict(plan), PlanData)
    assert_type(ef.to_dict(record, reveal=True), RecordData)


def unions(position: ef.Position, event: ef.Step | ef.Outcome, reveal: bool) -> None:
    """Convert a value of several possible kinds, and narrow by the key "type"."""
    assert_type(ef.to_dict(position, reveal=reveal), ObservationData | StateData)
    data = ef.to_dict(event)
    if data["type"] == "step":
        assert_type(data["effect"]["card"], str | None)
    elif data["type"] == "outcome":
        assert_type(data["winner"], Literal["ebbe", "flut"] | None)
    else:
        assert_never(data)


def indexing(seen: ef.Observation, side: ef.Side, square: ef.Square) -> None:
    """Index by literals, by the library's values, and by the data itself."""
    data = ef.to_dict(seen)
    assert_type(data["board"]["z1"], list[str])
    assert_type(data["board"][str(square)], list[str])
    assert_type(data["rules"]["oversights"], bool)
    assert_type(data["scored"]["ebbe"], list[str])
    assert_type(data["scored"][data["to_move"]], list[str])
    assert_type(data["scored"][side.value], list[str])
    for sizes in data["pile_sizes"].values():
        assert_type(sizes, list[int])


def records(data: RecordData) -> None:
    """Read optional keys, and pass typed data to from_dict."""
    start = data["start"]
    if start["type"] == "state":
        assert_type(start["piles"]["flut"][0], list[str])
    assert_type(data.get("forfeit_reason"), Literal["resigned", "time"] | None)
    assert_type(ef.from_dict(data, ef.Record), ef.Record)
    assert_type(ef.from_dict(start, ef.Position), ef.Position)


def mistakes(state: ef.GameState) -> ObservationData:
    """Make mistakes, of which the last would give away the deal."""
    data = ef.to_dict(ef.observe(state))
    print(data["piles"])  # type: ignore[typeddict-item]
    print(data["scored"]["Ebbe"])  # type: ignore[index]
    ef.to_dict(state.board)  # type: ignore[call-overload]
    return ef.to_dict(state, reveal=True)  # type: ignore[return-value]
