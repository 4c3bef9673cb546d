"""The mix of states that the properties are tested on."""

from ebbeflut.strategies import built_states, states

any_states = states() | built_states()
