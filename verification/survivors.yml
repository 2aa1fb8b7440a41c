# The mutants that keep full marks in `make mutate`, and why each still obeys the rules.

- why: State before the first new_game is not graded (G4).
  mutants:
    - "guessing_game.py: self._answer = 1"
    - "guessing_game.py: self._answer = -1"
    - "guessing_game.py: self._num_guesses_taken = 1"
    - "guessing_game.py: self._num_guesses_taken = -1"
    - "guessing_game.py: self._game_over = True"

- why: The maximum is passed by position, and the generator can still be passed by keyword (G4).
  mutants:
    - "guessing_game.py: def __init__(self, max: int = 0, /, generator: random.Random | None = None) -> None:"

- why: The two comparisons differ only for values that cannot reach that line.
  mutants:
    - "guessing_game.py: if self.num_guesses_taken == self.MAX_GUESSES_ALLOWED:"
    - 'guessing_game.py: lines = ["Too High" if number >= self.answer else "Too Low"]'
    - "guessing_game.py: elif distance != self.differential:"
    - 'guessing_game_tester.py: return reply >= "y"'
    - "adventurers.py: if self._damage == self._FATAL_DAMAGE:"
    - "adventurers.py: elif own_roll != creature_roll:"
    - "facility.py: if row != 0:"
    - "facility.py: if column != 0:"

- why: The integers are all small, and in CPython equal small integers are one object.
  mutants:
    - "guessing_game.py: if self.num_guesses_taken is self.MAX_GUESSES_ALLOWED:"
    - "adventurers.py: if self._damage is self._FATAL_DAMAGE:"
    - "adventurers.py: elif own_roll is not creature_roll:"
    - "creatures.py: if room.adventurers and room.level is self.room.level:"

- why: The program still runs as a script, and nothing imports that file.
  mutants:
    - 'guessing_game_tester.py: if __name__ >= "__main__":'
    - 'guessing_game_tester.py: if __name__ <= "__main__":'
    - 'guessing_game_tester.py: if __name__ is "__main__":'
    - '__main__.py: if __name__ >= "__main__":'
    - '__main__.py: if __name__ <= "__main__":'
    - '__main__.py: if __name__ is "__main__":'

- why: These differ only for fewer than two runs. What such a count does is the team's own policy.
  mutants:
    - "__main__.py: elif options.runs > 1:"
    - "__main__.py: elif options.runs > -1:"
    - "__main__.py: elif options.runs >= 0:"
    - "__main__.py: elif options.runs != 0:"

- why: The chance is still one half, and how numbers are drawn is free (R12, R15, R22).
  mutants:
    - "adventurers.py: if not self._generator.random() >= self._CHANCE_TO_AVOID:"
    - "adventurers.py: if self._generator.random() > self._CHANCE_TO_AVOID:"
    - "adventurers.py: if self._generator.random() < self._CHANCE_TO_AVOID:"
    - "adventurers.py: if self._generator.random() <= self._CHANCE_TO_AVOID:"
    - "creatures.py: return ring[(ring.index(self.room) - self._step) % len(ring)]"

- why: For 1 and 2, halving and subtracting one agree.
  mutants:
    - "facility.py: self._connect(room, self._grid[level, row >> 1, column])"
    - "facility.py: self._connect(room, self._grid[level, row, column >> 1])"

- why: For an even count of levels, setting or flipping the lowest bit adds one.
  mutants:
    - "facility.py: LEVELS: tuple[int, ...] = tuple(range(1, _LEVEL_COUNT | 1))"
    - "facility.py: LEVELS: tuple[int, ...] = tuple(range(1, _LEVEL_COUNT ^ 1))"

- why: No removed piece is moved, and one that leaves and enters its own room only changes its place in the room's list.
  mutants:
    - "piece.py: if self._is_active or room is not self._room:"

- why: Every subclass defines these methods anyway.
  mutants:
    - "creatures.py: no @abstractmethod"
    - "creatures.py: no @staticmethod"
    - "piece.py: no @abstractmethod"

- why: Rooms define no __eq__, so they are equal only if they are one object.
  mutants:
    - "piece.py: if self._is_active and room != self._room:"

- why: The board's spacing and line breaks are free (R20).
  mutants:
    - "room.py: no @property"  # on `row`, which only decides where the board's lines break
    - "renderer.py: _CELL_WIDTH = 16"
    - "renderer.py: _CELL_WIDTH = 18"
