"""The words in which people write moves, as patterns that ignore letter case."""

SIDE = "(?:ebbe|flut)"
CARD = "[a-e][1-5]"
SQUARE = "[v-z][1-5]"

DRAW = "(?:draws?|drew|zieh(?:en|e|t)?)"
PLACE = "(?:place[sd]?|leg(?:en|e|t))"
PUSH = "(?:push(?:e[sd])?|schieb(?:en|e|t))"
LEFT = r"(?:left|(?:nach\s++)?links)"
UP = r"(?:up|hoch|(?:nach\s++)?oben)"
END = "(?:ende?)"
CHALLENGE = "(?:challenges?)"

PILE = "(?:pile|stapel)"
TURN = r"(?:turn|move|zug|nr\.?)"
FROM = "(?:from|von)"
TO = r"(?:->|[-\u2013\u2014→>@]|\b(?:to|on|auf|nach)\b)"
