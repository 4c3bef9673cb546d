"""OpenSpiel's C++ search, for one move and for a whole game."""

import pyspiel

import ebbeflut.adapters.openspiel  # noqa: F401

game = pyspiel.load_game("python_ebbeflut")
bot = pyspiel.MCTSBot(
    game,
    pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1),
    uct_c=2,
    max_simulations=2,  # Enough for a demo; a real bot needs hundreds.
    max_memory_mb=100,
    solve=False,
    seed=1,
    verbose=False,
)

state = game.new_initial_state()
action = pyspiel.Bot.step(bot, state)  # Never bot.step(state), which crashes.
print("The bot opens with", state.action_to_string(action))

opponent = pyspiel.make_uniform_random_bot(1, 1)
print("Returns:", pyspiel.evaluate_bots(state, [bot, opponent], 1))
