# Other ways to write the reference, all model-written and all correct. Each must get full marks.

- name: a loop over sys.stdin that ends with quit()
  edits:
    - [guessing_game_tester.py, "import contextlib\n", "import contextlib\nimport sys\n\n\ndef input():\n    for line in sys.stdin:\n        return line.rstrip(\"\\n\")\n    quit()\n"]
    - [guessing_game_tester.py, "    GuessingGameTester().run()", "    GuessingGameTester().run()\n    quit()"]
- name: readline, and exit(1) at the end of input
  edits: [[guessing_game_tester.py, "import contextlib\n", "import contextlib\nimport sys\n\n\ndef input():\n    return sys.stdin.readline() or exit(1)\n"]]
- name: the constructor starts a game, by keyword
  edits: [[guessing_game.py, "        self._game_over = False\n", "        self._game_over = False\n        self.new_game(max=max)\n"]]
- name: new_game works out the range once
  edits:
    - [guessing_game.py, "        self.game_over = False\n", "        self.game_over, self._range = False, range(self.max + 1)\n"]
    - [guessing_game.py, "not 0 <= number <= self.max", "number not in self._range"]
- name: the game keeps a list of its guesses
  edits:
    - [guessing_game.py, "        self.game_over = False\n", "        self.game_over, self._tried = False, []\n"]
    - [guessing_game.py, "self.num_guesses_taken += 1", "self._tried.append(number)\n        self.num_guesses_taken = len(self._tried)"]
- name: the fields have no value before new_game
  edits: [[guessing_game.py, "        self._answer = 0\n        self._differential = max\n        self._num_guesses_taken = 0\n        self._game_over = False\n", ""]]
- name: a mutator refuses an answer out of range
  edits: [[guessing_game.py, "        self._answer = value", "        if not 0 <= value <= self.max:\n            raise ValueError(value)\n        self._answer = value"]]
- name: the system's generator is the default
  edits: [[guessing_game.py, "random.Random() if", "random.SystemRandom() if"]]
- name: the tester counts the guesses, in colour
  edits: [[guessing_game_tester.py, "            print(self._game.guess(", "            print(f\"\\x1b[33mGuess {self._game.num_guesses_taken + 1}, 50 50 luck\\x1b[0m\")\n            print(self._game.guess("]]
- name: the tester shows the answer after a game
  edits: [[guessing_game_tester.py, "(prompt)))\n", "(prompt)))\n        print(\"It was\", self._game.answer)\n"]]
- name: the tester narrows the range after each guess
  edits: [[guessing_game_tester.py, "print(self._game.guess(self._ask_for_integer(prompt)))", "number = self._ask_for_integer(prompt)\n            print(self._game.guess(number), f\"(not {number}: {number - 1} or less, or {number + 1} or more)\")"]]
- name: decorated debug lines show the answer
  edits: [[guessing_game_tester.py, "        prompt = f", "        print(\"--- DEBUG\", self._game.answer)\n        prompt = f"]]
- name: the replies are in colour
  edits: [[guessing_game.py, "return \"\\n\".join(lines)", "return \"\\x1b[31m\" + \"\\n\".join(lines) + \"\\x1b[0m\""]]
- name: the answer is chosen from a list of every number
  edits: [[guessing_game.py, "randint(0, self.max)", "choice(list(range(self.max + 1)))"]]
