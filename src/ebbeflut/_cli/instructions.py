"""What ``help`` and ``rules`` say in ``ebbeflut play``."""

HELP = """\
On the board, C4 is Ebbe's card and c4 is Flut's. C4* clashes, C4:3 tops a stack
of three, and [ ] is a start square.

  2, up:z1     make a move, by its number or its text
  draw         draw from the first pile; so does Enter, if you can only draw
  stacks       show the covered cards
  rules        show the rules
  hint         show the computer's best ideas
  review       show luck and losses so far, and your costliest turns
  undo         take back your last choice
  save [FILE]  save the game, and show or choose its file
  quit         leave, as Ctrl-C does; the game is saved"""

RULES = """\
Bring your cards from your corner, at the lower right, to the one opposite.

1. To set up, each side draws and places a card. The lower card begins.
2. In each turn, draw a card and place it on one of your three start squares.
3. Two of your cards clash if they share a letter or a number, and lie in one
   row or column, whatever is between them. Push either of them by one square:
   up if they are in a row, left if they are in a column.

      .    .    .            .    .    C4
      C1*  .    C4*   ->     C1   .    .

4. Keep pushing until none of your cards clash. If some clash when your turn
   begins, you may also push before you draw.
5. Only the top card of a square counts. The one below is back in play as soon
   as it is uncovered.
6. A card that reaches one of the opponent's start squares scores a point. One
   that goes over an edge is lost.
7. The game ends when all piles are empty and no clash is left. More points win.

With --oversights you may end a turn with a clash left. If the opponent then
opens with a challenge, you lose a scored card and must push on."""
