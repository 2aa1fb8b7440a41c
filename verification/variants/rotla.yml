# Model-written edits to the reference that break no rule. Each must keep every point.

- name: a removed piece's room raises
  edits:
    - [rotla/piece.py, "        return self._room\n", "        if not self._is_active:\n            raise LookupError(\"it is in no room\")\n        return self._room\n"]
- name: a removed piece's room is None
  edits:
    - [rotla/piece.py, "        return self._room\n", "        return self._room if self._is_active else None\n"]
- name: a removal is an exception that the engine catches
  edits:
    - [rotla/adventurers.py, "            self.remove()\n", "            self.remove()\n            raise StopIteration\n"]
    - [rotla/creatures.py, "                adventurer.fight(self)\n", "                try:\n                    adventurer.fight(self)\n                except StopIteration:\n                    continue\n"]
    - [rotla/engine.py, "                piece.take_turn()\n", "                try:\n                    piece.take_turn()\n                except StopIteration:\n                    continue\n"]
- name: no turn may follow the ending
  edits:
    - [rotla/engine.py, "        self._turn += 1", "        if self.ending():\n            raise RuntimeError(\"the game is over\")\n        self._turn += 1"]
- name: a removed piece cannot be moved
  edits:
    - [rotla/piece.py, "        if self._is_active and room is not self._room:", "        assert self._is_active\n        if self._is_active and room is not self._room:"]
- name: each game of a run has a generator of its own
  edits:
    - [rotla/simulation.py, "            ending = self._play_unseen()", "            self._generator = random.Random(self._generator.random())\n            ending = self._play_unseen()"]
- name: the output has colour and extra words
  edits:
    - [rotla/renderer.py, "Turn {self._engine.turn}:", "Turn {self._engine.turn}: {len(self._engine.creatures)} foes to go"]
    - [rotla/renderer.py, "{adventurers} : {creatures}\"", "\\x1b[38:5:33m{adventurers}\\x1b[0m : {creatures}\" + \" (stairs)\" * room.label.endswith(\"1-1\")"]
    - [rotla/renderer.py, "{member.damage} Damage", "{member.damage} Damage - last seen in {member.room.label}"]
    - [rotla/renderer.py, "{remaining[kind]} Remaining", "{remaining[kind]} still Remaining below ground"]
    - [rotla/simulation.py, "Game over: {engine.ending()}", "Game over: {engine.ending()}. Not bad!"]
    - [rotla/simulation.py, "Run {number}: {ending}", "Run {number}: {ending}, if you please"]
    - [rotla/simulation.py, "{ending}: {count}", "{ending}: {count} (a share of {count / runs:.2f})"]
- name: a name of everyday words stands under the README's title
  edits:
    - [README.md, "## Team members\n\nSample Student and Other Sample, who stand for a team. This solution is model-written.\n", ""]
    - [README.md, "The reference solution to Project 2.2.", "Summer Sample"]
- name: the README's parts have headings of the team's own
  edits:
    - [README.md, "## Language version\n\nPython 3.10 or later", "## Needs\n\nVersion 3.10 or later"]
    - [README.md, "## Assumptions and error policies", "## Judgement calls"]
    - [README.md, " and what changed since Project 2.1", ""]
- name: sets whose order never matters
  edits:
    - [rotla/creatures.py, "        for room in self.room.exits:", "        for room in sorted(set(self.room.exits), key=lambda room: room.label):"]
- name: a Seeker picks at random
  edits:
    - [rotla/creatures.py, "        for room in self.room.exits:", "        for room in self._generator.sample(self.room.exits, len(self.room.exits)):"]
- name: opponents are fought in a random order
  edits:
    - [rotla/adventurers.py, "for creature in self.room.creatures:", "for creature in self._generator.sample(self.room.creatures, len(self.room.creatures)):"]
    - [rotla/creatures.py, "for adventurer in self.room.adventurers:", "for adventurer in self._generator.sample(self.room.adventurers, len(self.room.adventurers)):"]
