"""How SearchPlayer finds and values its plans."""
