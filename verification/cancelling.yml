# Pairs of planted faults that may score more than one of them alone, because they really cancel.

- faults: [removal one damage late, removal one damage early]
  why: One adds the damage that the other takes away.

- faults: [the constant is too high, the game ends a guess early]
  why: Together they play by the right limit.
- faults: [a guess of 0 leaves differential, 0 is out of range]
  why: A guess out of range is meant to leave differential alone.
- faults: [a game with max 0 cannot start, max 0 sets no upper limit]
  why: No guess is ever made with max 0.
- faults: [a game with max 0 cannot start, a game with max 0 cannot be won]
  why: No guess is ever made with max 0.
- faults: [the last line is joined on without str, there is one guess more]
  why: The tester's games end before the line that crashes.
