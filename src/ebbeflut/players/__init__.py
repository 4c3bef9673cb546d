"""Computer players, and games and matches between any players."""

from ebbeflut.players._baselines import GreedyPlayer, RandomPlayer
from ebbeflut.players._games import Player, PlayerError, play_answer, play_game
from ebbeflut.players._matches import Match, play_match
from ebbeflut.players._results import GameResult, MatchResult
from ebbeflut.players._search_player import Level, RankedPlan, SearchPlayer
from ebbeflut.players._session import OutOfTurnError, Session

__all__ = [
    "GameResult",
    "GreedyPlayer",
    "Level",
    "Match",
    "MatchResult",
    "OutOfTurnError",
    "Player",
    "PlayerError",
    "RandomPlayer",
    "RankedPlan",
    "SearchPlayer",
    "Session",
    "play_answer",
    "play_game",
    "play_match",
]
