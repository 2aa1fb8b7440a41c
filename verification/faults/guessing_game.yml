# Planted faults: small, model-written edits to the reference. Each must lose points under its rule.
# An edit is [file, text that occurs once, what replaces it].

- {rule: G1, name: the constant is too high, edits: [[guessing_game.py, "ALLOWED: int =", "ALLOWED: int = 1 +"]]}
- rule: G1
  name: the constant is missing
  edits:
    - [guessing_game.py, "MAX_GUESSES_ALLOWED: int", "LIMIT: int"]
    - [guessing_game.py, "self.MAX_GUESSES_ALLOWED", "self.LIMIT"]
- rule: G1
  name: a game is played at import
  edits: [[guessing_game.py, "        return lines\n", "        return lines\n\n\nGuessingGame(int(input())).new_game()\n"]]
- rule: G2
  name: the generator is the random module
  edits: [[guessing_game.py, "random.Random() if", "random if"]]
- rule: G2
  name: all games share one count
  edits:
    - [guessing_game.py, "        self._num_guesses_taken = 0\n", "        GuessingGame._num_guesses_taken = 0\n"]
    - [guessing_game.py, "self._num_guesses_taken = value", "GuessingGame._num_guesses_taken = value"]
- rule: G3
  name: a field has no property
  edits:
    - [guessing_game.py, "    def new_game(", "    del differential\n\n    def new_game("]
- rule: G3
  name: the answer has no mutator
  edits:
    - [guessing_game.py, "self.answer = self.generator", "self._answer = self.generator"]
    - [guessing_game.py, "    def new_game(", "    answer = property(answer.fget)\n\n    def new_game("]
- rule: G3
  name: a method uses a backing field
  edits: [[guessing_game.py, "self.num_guesses_taken += 1", "self._num_guesses_taken += 1"]]
- rule: G3
  name: a method reads a backing field
  edits: [[guessing_game.py, "if number == self.answer", "if number == self._answer"]]
- rule: G3
  name: a property calls itself
  edits: [[guessing_game.py, "return self._differential", "return self.differential"]]
- rule: G3
  name: the accessor draws a new answer
  edits: [[guessing_game.py, "return self._answer", "return self.generator.randint(0, self.max)"]]
- {rule: G3, name: a mutator ignores 0, edits: [[guessing_game.py, "self._answer = value", "self._answer = value or self._answer or 0"]]}

# What is made once, and so shared or stale.
- {rule: G4, name: the constructor ignores max, edits: [[guessing_game.py, "self._max = max", "self._max = 100"]]}
- {rule: G4, name: the constructor never sets max, edits: [[guessing_game.py, "        self._max = max\n", ""]]}
- {rule: G4, name: the default max is 100, edits: [[guessing_game.py, "max: int = 0", "max: int = 100"]]}
- {rule: G4, name: the global random is used, edits: [[guessing_game.py, "self.generator.randint", "random.randint"]]}
- {rule: G4, name: every generator has one seed, edits: [[guessing_game.py, "random.Random() if", "random.Random(42) if"]]}
- rule: G4
  name: the generator is a default argument
  edits: [[guessing_game.py, "random.Random | None = None", "random.Random = random.Random()"]]
- rule: G4
  name: the generator belongs to the class
  edits:
    - [guessing_game.py, "    generator: random.Random\n", "    generator = random.Random()\n"]
    - [guessing_game.py, "random.Random() if", "self.generator if"]
- rule: G4
  name: the supplied generator only seeds another
  edits: [[guessing_game.py, "else generator", "else random.Random(generator.random())"]]
- {rule: G4, name: no generator can be supplied, edits: [[guessing_game.py, "*, generator: random.Random | None = None", "rng=None"], [guessing_game.py, "if generator is None else generator", "if rng is None else rng"]]}
- {rule: G5, name: the answer is never max, edits: [[guessing_game.py, "randint(0, self.max)", "randint(0, self.max - (self.max > 0))"]]}
- {rule: G5, name: the answer is never 0, edits: [[guessing_game.py, "randint(0, self.max)", "randint(self.max > 0, self.max)"]]}
- {rule: G5, name: the answer can pass max, edits: [[guessing_game.py, "randint(0, self.max)", "randint(0, self.max + 1)"]]}
- rule: G5
  name: the ends are half as likely
  edits: [[guessing_game.py, "self.generator.randint(0, self.max)", "round(self.generator.random() * self.max)"]]
- rule: G5
  name: an answer never repeats
  edits: [[guessing_game.py, "self.generator.randint(0, self.max)", "self.generator.choice([n for n in range(self.max + 1) if n != self.answer] or [0])"]]
- {rule: G5, name: new_game keeps the count, edits: [[guessing_game.py, "        self.num_guesses_taken = 0\n", ""]]}
- {rule: G5, name: new_game keeps differential, edits: [[guessing_game.py, "        self.differential = self.max\n", ""]]}
- {rule: G5, name: new_game(0) keeps the old max, edits: [[guessing_game.py, "if max is not None", "if max"]]}
- {rule: G5, name: new_game() forgets max, edits: [[guessing_game.py, "max: int | None = None", "max: int = 0"]]}
- {rule: G5, name: new_game needs a max, edits: [[guessing_game.py, "max: int | None = None", "max: int"]]}
- rule: G5
  name: new_game() keeps the answer
  edits: [[guessing_game.py, "        self.answer = self.generator", "            self.answer = self.generator"]]
- {rule: G5, name: new_game keeps game_over, edits: [[guessing_game.py, "        self.game_over = False\n", ""]]}
- {rule: G5, name: a game with max 0 cannot start, edits: [[guessing_game.py, "randint(0, self.max)", "randint(0, self.max) + 0 // self.max"]]}

# Replies other than the usual one.
- rule: G5
  name: a game that is given up keeps its count
  edits:
    - [guessing_game.py, "        self.game_over = False\n        self.differential = self.max\n        self.num_guesses_taken = 0\n", "        if self.game_over:\n            self.num_guesses_taken = 0\n        self.game_over = False\n        self.differential = self.max\n"]
- {rule: G6, name: high and low are swapped, edits: [[guessing_game.py, "if number > self.answer", "if number < self.answer"]]}
- {rule: G6, name: print in place of return, edits: [[guessing_game.py, "return \"\\n\".join(lines)", "print(\"\\n\".join(lines))"]]}
- {rule: G6, name: a guess of 0 is too high, edits: [[guessing_game.py, "if number > self.answer", "if not number or number > self.answer"]]}
- {rule: G6, name: a guess of max is too low, edits: [[guessing_game.py, "if number > self.answer", "if self.max > number > self.answer"]]}
- {rule: G6, name: the right guess is printed, edits: [[guessing_game.py, "return \"Congratulation\"", "return print(\"Congratulation\")"]]}
- {rule: G7, name: differential is not updated, edits: [[guessing_game.py, "        self.differential = distance\n", ""]]}
- {rule: G7, name: the distance has no abs, edits: [[guessing_game.py, "abs(number - self.answer)", "number - self.answer"]]}
- {rule: G7, name: an equal distance is colder, edits: [[guessing_game.py, "distance > self", "distance >= self"]]}
- {rule: G7, name: a guess of 0 leaves differential, edits: [[guessing_game.py, "self.differential = distance", "self.differential = distance if number else self.differential"]]}
- {rule: G7, name: a first guess is always warmer, edits: [[guessing_game.py, "if distance < self.differential", "if self.num_guesses_taken == 1 or distance < self.differential"]]}
- {rule: G7, name: the nearest distance is kept, edits: [[guessing_game.py, "self.differential = distance", "self.differential = min(distance, self.differential)"]]}
- rule: G8
  name: the right guess does not end the game
  edits: [[guessing_game.py, "            self.game_over = True\n            return", "            return"]]
- rule: G8
  name: the right guess is not counted
  edits: [[guessing_game.py, "            return \"Congrat", "            self.num_guesses_taken -= 1\n            return \"Congrat"]]
- {rule: G8, name: "`is` in place of `==`", edits: [[guessing_game.py, "number == self", "number is self"]]}
- {rule: G8, name: an answer of 0 cannot be won, edits: [[guessing_game.py, "if number == self.answer", "if number and number == self.answer"]]}
- {rule: G8, name: an answer of max cannot be won, edits: [[guessing_game.py, "if number == self.answer", "if self.max != number == self.answer"]]}
- {rule: G8, name: a game with max 0 cannot be won, edits: [[guessing_game.py, "if number == self.answer", "if self.max and number == self.answer"]]}
- {rule: G8, name: the right guess has other words, edits: [[guessing_game.py, "\"Congratulation\"", "\"You win\""]]}
- {rule: G9, name: negative guesses are accepted, edits: [[guessing_game.py, "not 0 <= number <=", "not number <="]]}
- {rule: G9, name: max is out of range, edits: [[guessing_game.py, "number <= self.max", "number < self.max"]]}
- {rule: G9, name: 50 is fixed in the message, edits: [[guessing_game.py, "{self.max}", "50"]]}
- rule: G9
  name: a guess out of range is free
  edits: [[guessing_game.py, "self.num_guesses_taken += 1", "self.num_guesses_taken += 0 <= number <= self.max"]]
- {rule: G9, name: 0 is out of range, edits: [[guessing_game.py, "not 0 <= number", "not 0 < number"]]}
- {rule: G9, name: max 0 sets no upper limit, edits: [[guessing_game.py, "number <= self.max", "number <= (self.max or number)"]]}
- {rule: G9, name: a guess out of range sets differential, edits: [[guessing_game.py, "            return [f\"Guess", "            self.differential = self.max\n            return [f\"Guess"]]}
- rule: G9
  name: the range stays the constructor's
  edits:
    - [guessing_game.py, "        self._answer = 0\n", "        self._answer, self._top = 0, max\n"]
    - [guessing_game.py, "and {self.max}", "and {self._top}"]
- {rule: G9, name: out of range has other words, edits: [[guessing_game.py, "Guess out of range, The", "Invalid! The"]]}
- rule: G9
  name: a large maximum is written with an exponent
  edits: [[guessing_game.py, "and {self.max}", "and {self.max:g}"]]
- rule: G10
  name: a right last guess loses
  edits: [[guessing_game.py, "if number == self.answer:", "if number == self.answer and self.num_guesses_taken < self.MAX_GUESSES_ALLOWED:"]]
- {rule: G10, name: there is one guess more, edits: [[guessing_game.py, "taken >= self", "taken > self"]]}
- rule: G10
  name: a last guess out of range defeats the limit
  edits: [[guessing_game.py, "self.MAX_GUESSES_ALLOWED:", "self.MAX_GUESSES_ALLOWED and 0 <= number <= self.max:"]]
- rule: G10
  name: a repeated guess is free
  edits:
    - [guessing_game.py, "        self.num_guesses_taken += 1\n", "        again = self.num_guesses_taken > 1 and 0 <= number == self._last\n        self.num_guesses_taken += not again\n        self._last = number\n"]
- {rule: G10, name: the game ends a guess early, edits: [[guessing_game.py, "taken >= self", "taken + 1 >= self"]]}
- {rule: G10, name: the last guess does not end the game, edits: [[guessing_game.py, "            self.game_over = True\n            lines", "            lines"]]}
- rule: G11
  name: guesses go on after the end
  edits: [[guessing_game.py, "        if self.game_over:\n            return \"The game is over\"\n", ""]]
- rule: G11
  name: a guess after the end is counted
  edits: [[guessing_game.py, "            return \"The game is", "            self.num_guesses_taken += 1\n            return \"The game is"]]
- {rule: G11, name: the right guess wins after the end, edits: [[guessing_game.py, "if self.game_over:", "if self.game_over and number != self.answer:"]]}
- rule: G12
  name: the answer is shown
  edits: [[guessing_game_tester.py, "        prompt = f", "        print(\"Psst:\", self._game.answer)\n        prompt = f"]]
- {rule: G12, name: a capital Y is refused, edits: [[guessing_game_tester.py, ".lower()", ""]]}
- {rule: G12, name: text crashes the tester, edits: [[guessing_game_tester.py, "suppress(ValueError)", "suppress()"]]}
- {rule: G12, name: the end of input crashes, edits: [[guessing_game_tester.py, "suppress(EOFError)", "suppress()"]]}
- {rule: G12, name: a maximum of 0 is refused, edits: [[guessing_game_tester.py, "maximum >= 0", "maximum > 0"]]}
- {rule: G12, name: only two games are played, edits: [[guessing_game_tester.py, "while self._wants", "if self._wants"]]}
- rule: G12
  name: replies are not shown
  edits: [[guessing_game_tester.py, "print(self._game.guess(", "str(self._game.guess("]]
- rule: G12
  name: the tester never stops
  edits: [[guessing_game_tester.py, "return reply == \"y\"", "return True"]]
- {rule: G12, name: yes is taken for y, edits: [[guessing_game_tester.py, "input().strip().lower()", "input().strip().lower()[:1]"]]}
- {rule: G12, name: a guess loses its sign, edits: [[guessing_game_tester.py, "guess(self._ask_for_integer(prompt))", "guess(abs(self._ask_for_integer(prompt)))"]]}
- rule: G12
  name: two minus signs crash the tester
  edits: [[guessing_game_tester.py, "with contextlib.suppress(ValueError):\n                return int(input())", "if (text := input()).lstrip(\"-\").isdigit():\n                return int(text)"]]
- rule: G12
  name: the game is not given the maximum
  edits:
    - [guessing_game_tester.py, "self._game.new_game(self._ask_for_maximum())", "top = self._ask_for_maximum()\n        self._game.new_game(top + 1)"]
    - [guessing_game_tester.py, "{self._game.max}", "{top}"]
- rule: G12
  name: the answer is shown before the last guess
  edits: [[guessing_game_tester.py, "            print(self._game.guess(", "            if self._game.num_guesses_taken == self._game.MAX_GUESSES_ALLOWED - 1:\n                print(\"Try\", self._game.answer)\n            print(self._game.guess("]]
- rule: G12
  name: new_game prints the answer
  edits: [[guessing_game.py, "        self.differential = self.max\n", "        self.differential = self.max\n        print(self.answer)\n"]]
- rule: G12
  name: the tester finds the win with `is`
  edits:
    - [guessing_game_tester.py, "        while not self._game.is_game_over():\n", "        number = None\n        while number is not self._game.answer and self._game.num_guesses_taken < self._game.MAX_GUESSES_ALLOWED:\n"]
    - [guessing_game_tester.py, "guess(self._ask_for_integer(prompt))", "guess(number := self._ask_for_integer(prompt))"]
- rule: G12
  name: the tester's class has another name
  edits: [[guessing_game_tester.py, "class GuessingGameTester", "class Tester"], [guessing_game_tester.py, "GuessingGameTester()", "Tester()"]]
- rule: G12
  name: the tester prints nothing
  edits: [[guessing_game_tester.py, "class GuessingGameTester:", "def print(text):\n    return text\n\n\nclass GuessingGameTester:"]]
- rule: G12
  name: the tester prints replies and no prompts
  edits:
    - [guessing_game_tester.py, "            print(prompt)\n", ""]
    - [guessing_game_tester.py, "print(\"Would", "str(\"Would"]
- rule: G12
  name: the tester never asks for a guess
  edits: [[guessing_game_tester.py, "while not self._game", "while self._game"]]
- rule: G12
  name: a prompt in colour has other words
  edits: [[guessing_game_tester.py, "\"Enter the maximum number\"", "\"\\x1b[1;32mHow high?\\x1b[0m\""]]

# `is` in place of `==`, which works only on small numbers.
- {rule: G7, name: equal distances are found with `is not`, edits: [[guessing_game.py, "distance > self", "distance is not self"]]}
- {rule: G9, name: max is let in with `is`, edits: [[guessing_game.py, "not 0 <= number <= self.max", "not (0 <= number < self.max or number is self.max)"]]}
- rule: G10
  name: a right last guess is found with `is`
  edits: [[guessing_game.py, "if number == self.answer:", "if number is self.answer or (number == self.answer and self.num_guesses_taken < self.MAX_GUESSES_ALLOWED):"]]

# One reply crashes.
- {rule: G8, name: the count is joined to a win without str, edits: [[guessing_game.py, "\"Congratulation\"", "\"Congratulation\" + self.num_guesses_taken"]]}
- {rule: G9, name: the maximum is joined on without str, edits: [[guessing_game.py, "and {self.max}\"]", "and \" + self.max]"]]}
- {rule: G10, name: the last line is joined on without str, edits: [[guessing_game.py, "\"Too many guesses\"", "\"Too many guesses: \" + self.num_guesses_taken"]]}

# A guess is taken wrongly early in a game, and rightly when it is the last.
- rule: G7
  name: a second guess is always colder
  edits: [[guessing_game.py, "        if distance < self.differential:", "        if self.num_guesses_taken == 2:\n            lines.append(\"Getting Colder\")\n        elif distance < self.differential:"]]
- rule: G7
  name: a second guess is always warmer
  edits: [[guessing_game.py, "if distance < self.differential", "if self.num_guesses_taken == 2 or distance < self.differential"]]
- rule: G8
  name: only a last guess wins in the right words
  edits: [[guessing_game.py, "return \"Congratulation\"", "return \"Congratulation\" if self.num_guesses_taken == self.MAX_GUESSES_ALLOWED else \"You win\""]]
- rule: G8
  name: only a last right guess ends the game
  edits: [[guessing_game.py, "            self.game_over = True\n            return", "            self.game_over = self.num_guesses_taken == self.MAX_GUESSES_ALLOWED\n            return"]]
