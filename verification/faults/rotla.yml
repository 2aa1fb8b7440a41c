# Planted faults: small, model-written edits to the reference. Each must lose points under its rule.
# An edit is [file, text that occurs once, what replaces it]. No edit quotes a figure of `rules:`,
# so each applies, and is a bug, whatever the figures are.

- rule: R1
  name: diagonal doors
  edits:
    - - rotla/facility.py
      - "            if column > 0:"
      - "            if row > 0 and column > 0:\n                self._connect(room, self._grid[level, row - 1, column - 1])\n            if column > 0:"
- rule: R1
  name: nine rooms at ground level
  edits:
    - - rotla/engine.py
      - "in (self._facility.entrance, *"
      - "in (*(Room(0, r, c) for r in range(3) for c in range(3)), self._facility.entrance, *"
- {rule: R1, name: no stairs up, edits: [[rotla/facility.py, "self._connect(upper, lower)", "upper.add_exit(lower)"]]}
- rule: R1
  name: one door on the deepest level is missing
  edits: [[rotla/facility.py, "if column > 0:", "if column > 0 and room is not self._underground[-1]:"]]
- rule: R1
  name: a corner has lost a door
  edits: [[rotla/facility.py, "if column > 0:", "if column > 0 and room is not self._underground[2]:"]]
- {rule: R2, name: the party starts on level 1, edits: [[rotla/engine.py, "kind(self._facility.entrance,", "kind(self._facility.underground[4],"]]}
- {rule: R2, name: the Thief is missing, edits: [[rotla/engine.py, "(Brawler, Sneaker, Runner, Thief)", "(Brawler, Sneaker, Runner)"]]}
- {rule: R3, name: Seekers never start on the deepest level, edits: [[rotla/creatures.py, "list(facility.underground)", "list(facility.underground[:-9])"]]}
- {rule: R3, name: Blinkers never start in the last row, edits: [[rotla/creatures.py, "LEVELS[-1])", "LEVELS[-1])[:6]"]]}
- rule: R3
  name: Seekers never start in one column
  edits: [[rotla/creatures.py, "list(facility.underground)", "[r for r in facility.underground if r.label[-1] != \"2\"]"]]
- rule: R3
  name: Seekers may start at the entrance
  edits: [[rotla/creatures.py, "list(facility.underground)", "[facility.entrance, *facility.underground]"]]
- rule: R3
  name: Creatures never start together
  edits: [[rotla/creatures.py, "choice(cls.start_rooms(facility))", "choice([r for r in cls.start_rooms(facility) if not r.creatures] or cls.start_rooms(facility))"]]
- {rule: R3, name: one Creature too few of each kind, edits: [[rotla/engine.py, "OF_EACH_KIND)", "OF_EACH_KIND - 1)"]]}
- rule: R3
  name: Blinkers never start with a Seeker
  edits:
    - [rotla/engine.py, "        self._turn = 0\n", "        self._turn = 0\n        for blinker in (c for c in self._horde if c.name == \"Blinker\"):\n            while any(c.name == \"Seeker\" for c in blinker.room.creatures):\n                blinker.move_to(generator.choice(blinker.start_rooms(self._facility)))\n"]
- rule: R3
  name: one set-up in a dozen raises
  edits: [[rotla/creatures.py, "generator.choice(cls.start_rooms(facility))", "(rooms := cls.start_rooms(facility))[generator.randrange(len(rooms) + (generator.random() < 0.15))]"]]
- {rule: R4, name: Creatures act first, edits: [[rotla/engine.py, "(*self._party, *self._horde)", "(*self._horde, *self._party)"]]}
- rule: R4
  name: removal while looping over the list
  edits:
    - - rotla/engine.py
      - "        for piece in (*self._party, *self._horde):\n            if piece.is_active:\n                piece.take_turn()\n"
      - "        pieces = [*self.adventurers, *self.creatures]\n        for piece in pieces:\n            if piece.is_active:\n                piece.take_turn()\n                if not piece.is_active:\n                    pieces.remove(piece)\n"
- rule: R4
  name: all move before any fights
  edits:
    - [rotla/adventurers.py, "self.room.exits))\n", "self.room.exits))\n\n    def act(self) -> None:\n"]
    - - rotla/engine.py
      - "                piece.take_turn()\n"
      - "                piece.take_turn()\n            if piece is self._party[-1]:\n                for adventurer in self.adventurers:\n                    adventurer.act()\n"
- {rule: R5, name: back to the entrance, edits: [[rotla/facility.py, "self._entrance.add_exit(centres[0])", "self._connect(self._entrance, centres[0])"]]}
- rule: R5
  name: an Adventurer stays with a Creature
  edits: [[rotla/adventurers.py, "        self.move_to(self._gen", "        if not self.room.creatures:\n            self.move_to(self._gen"]]
- rule: R5
  name: stairs are taken too often
  edits: [[rotla/adventurers.py, "choice(self.room.exits)", "choice(self.room.exits + self.room.exits[4:] * 3)"]]
- rule: R5
  name: no Adventurer turns back
  edits:
    - - rotla/adventurers.py
      - "        self.move_to(self._generator.choice(self.room.exits))"
      - "        behind, self._behind = getattr(self, \"_behind\", None), self.room\n        self.move_to(self._generator.choice([r for r in self.room.exits if r is not behind]))"
- rule: R5
  name: Adventurers avoid each other
  edits: [[rotla/adventurers.py, "choice(self.room.exits)", "choice([r for r in self.room.exits if not r.adventurers] or self.room.exits)"]]
- rule: R5
  name: the last exit is twice as likely
  edits:
    - [rotla/adventurers.py, "self._generator.choice(self.room.exits)", "self.room.exits[self._generator.randint(0, len(self.room.exits)) - 1]"]
- rule: R5
  name: stairs are listed twice in one room
  edits:
    - [rotla/facility.py, "        for upper, lower in pairwise(centres):", "        centres[-2].add_exit(centres[-1])\n        for upper, lower in pairwise(centres):"]
- rule: R5
  name: one door of the deepest level is listed twice
  edits:
    - [rotla/facility.py, "        for upper, lower in pairwise(centres):", "        self._grid[self.LEVELS[-1], 2, 1].add_exit(centres[-1])\n        for upper, lower in pairwise(centres):"]
- rule: R5
  name: the Thief never takes the stairs
  edits:
    - [rotla/adventurers.py, "self._generator.choice(self.room.exits)", "self._generator.choice([r for r in self.room.exits if self.name != \"Thief\" or self.room.level in (0, r.level)])"]
- rule: R5
  name: the Brawler heads for Creatures
  edits:
    - [rotla/adventurers.py, "self._generator.choice(self.room.exits)", "self._generator.choice([r for r in self.room.exits if r.creatures and self.name == \"Brawler\"] or self.room.exits)"]
- {rule: R6, name: only one Creature is fought, edits: [[rotla/adventurers.py, "in self.room.creatures:", "in self.room.creatures[:1]:"]]}
- rule: R6
  name: a search follows a won fight
  edits: [[rotla/adventurers.py, "        else:\n            self._search()", "        if not self.room.creatures:\n            self._search()"]]
- rule: R6
  name: removal while looping over a room
  edits: [[rotla/adventurers.py, "in self.room.creatures:", "in self.room._creatures:"]]
- rule: R6
  name: the Thief fights only one Creature
  edits:
    - [rotla/adventurers.py, "                self.fight(creature)\n", "                self.fight(creature)\n                if self.name == \"Thief\":\n                    break\n"]
- rule: R7
  name: a roll is uniform from 1 to 12
  edits: [[rotla/dice.py, "return self._generator.choice(self._FACES) +", "return self._generator.randint(1, 12)  #"]]
- rule: R7
  name: a roll is uniform from 2 to 11
  edits: [[rotla/dice.py, "return self._generator.choice(self._FACES) +", "return self._generator.randrange(2, 12)  #"]]
- {rule: R7, name: "randrange(1, 6)", edits: [[rotla/dice.py, "(1, 2, 3, 4, 5, 6)", "range(1, 6)"]]}
- rule: R7
  name: the dice choose a Blinker's room
  edits: [[rotla/creatures.py, "        return self._generator.choice(", "        self._dice.roll()\n        return self._generator.choice("]]
- {rule: R8, name: a tie does harm, edits: [[rotla/adventurers.py, "own_roll < creature", "own_roll <= creature"]]}
- {rule: R8, name: a tie removes the Creature, edits: [[rotla/adventurers.py, "own_roll > creature", "own_roll >= creature"]]}
- rule: R8
  name: the Creature rolls first
  edits:
    - [rotla/adventurers.py, "        creature_roll = opponent.fight_roll()\n", ""]
    - [rotla/adventurers.py, "        own_roll = self", "        creature_roll = opponent.fight_roll()\n        own_roll = self"]
- rule: R8
  name: a Creature's attack does no damage
  edits:
    - [rotla/creatures.py, "                adventurer.fight(self)", "                self.attacking = True\n                adventurer.fight(self)\n                self.attacking = False"]
    - [rotla/adventurers.py, "own_roll < creature_roll", "own_roll < creature_roll and not getattr(opponent, \"attacking\", False)"]
- rule: R8
  name: a tie harms the Sneaker alone
  edits:
    - [rotla/adventurers.py, "elif own_roll < creature_roll:", "elif own_roll < creature_roll + (self.name == \"Sneaker\"):"]
- rule: R8
  name: a Blinker does double damage
  edits:
    - [rotla/adventurers.py, "            self._take_damage()\n", "            self._damage += opponent.name == \"Blinker\"\n            self._take_damage()\n"]
- {rule: R6, name: an Adventurer's removal is misspelt, edits: [[rotla/adventurers.py, "            self.remove()", "            self.remov()"]]}
- {rule: R6, name: a Creature's removal is misspelt, edits: [[rotla/adventurers.py, "opponent.remove()", "opponent.remov()"]]}
- rule: R9
  name: the removed stay in their rooms
  edits: [[rotla/piece.py, "            self.leave(self._room)\n        self._is_active", "            pass\n        self._is_active"]]
- {rule: R9, name: removal one damage late, edits: [[rotla/adventurers.py, "self._damage >= self", "self._damage > self"]]}
- {rule: R9, name: removal one damage early, edits: [[rotla/adventurers.py, "self._damage >= self", "self._damage + 1 >= self"]]}
- rule: R9
  name: a removed Runner's second action
  edits:
    - [rotla/adventurers.py, "        if self.is_active:\n            super().take_turn()", "        super().take_turn()"]
- rule: R9
  name: fighting after the fatal damage
  edits:
    - [rotla/adventurers.py, "            if self.is_active:\n                self.fight", "            self.fight"]
    - [rotla/adventurers.py, "self._damage >= self", "self._damage == self"]
- rule: R9
  name: searching after the fatal damage
  edits: [[rotla/adventurers.py, "        else:\n            self._search()", "            if not self.is_active:\n                self._search()\n        else:\n            self._search()"]]
- rule: R9
  name: a removed Creature fights on
  edits:
    - [rotla/creatures.py, "            if self.is_active:\n                adventurer.fight", "            adventurer.fight"]
- rule: R9
  name: the removed lose their treasure
  edits: [[rotla/adventurers.py, "            self.remove()", "            self._treasure = 0\n            self.remove()"]]
- rule: R9
  name: Creatures leave the list at the end of the turn
  edits:
    - [rotla/engine.py, "self._horde if creature.is_active]", "self._horde]"]
    - [rotla/engine.py, "                piece.take_turn()\n", "                piece.take_turn()\n        self._horde = tuple(c for c in self._horde if c.is_active)\n"]
- rule: R9
  name: a removed Thief fights on
  edits:
    - [rotla/adventurers.py, "            if self.is_active:\n                self.fight", "            if self.is_active or self.name == \"Thief\":\n                self.fight"]
- rule: R9
  name: a removed Sneaker fights on
  edits:
    - [rotla/adventurers.py, "            if self.is_active:\n                self.fight", "            if self.is_active or self.name == \"Sneaker\":\n                self.fight"]
- rule: R9
  name: a removed Orbiter fights on
  edits:
    - [rotla/creatures.py, "            if self.is_active:\n                adventurer.fight", "            if self.is_active or self.name == \"Orbiter\":\n                adventurer.fight"]
- rule: R9
  name: the Brawler takes one more damage
  edits:
    - [rotla/adventurers.py, "self._damage >= self", "self._damage - (self.name == \"Brawler\") >= self"]
- {rule: R10, name: a search needs one more, edits: [[rotla/adventurers.py, "search_roll() >= self", "search_roll() > self"]]}
- rule: R10
  name: no search beside another Adventurer
  edits: [[rotla/adventurers.py, "        else:\n            self._search()", "        elif len(self.room.adventurers) == 1:\n            self._search()"]]
- rule: R10
  name: a roll of 12 finds two treasures
  edits:
    - [rotla/adventurers.py, "        if self.search_roll() >= self._ROLL_TO_FIND_TREASURE:\n            self._treasure += 1", "        if (roll := self.search_roll()) >= self._ROLL_TO_FIND_TREASURE:\n            self._treasure += 1 + (roll == 12)"]
- rule: R10
  name: a room runs out of treasure
  edits:
    - [rotla/adventurers.py, "_ROLL_TO_FIND_TREASURE:\n", "_ROLL_TO_FIND_TREASURE and not hasattr(self.room, \"empty\"):\n            self.room.empty = True\n"]
- rule: R10
  name: nobody can hold more treasure than wins the game
  edits:
    - [rotla/adventurers.py, "            self._treasure += 1", "            from rotla.engine import GameEngine\n            self._treasure = min(self._treasure + 1, GameEngine._TREASURE_TO_WIN)"]
- {rule: R11, name: the Brawler's bonus is added twice, edits: [[rotla/adventurers.py, "self._FIGHT_BONUS\n\n\nclass Sneaker", "2 * self._FIGHT_BONUS\n\n\nclass Sneaker"]]}
- {rule: R11, name: the Thief has no bonus in fights, edits: [[rotla/adventurers.py, " + self._FIGHT_BONUS\n\n    def search_roll", "\n\n    def search_roll"]]}
- {rule: R11, name: the Thief has no bonus in searches, edits: [[rotla/adventurers.py, " + self._SEARCH_BONUS", ""]]}
- rule: R11
  name: a bonus holds only when attacking
  edits:
    - [rotla/creatures.py, "                adventurer.fight(self)", "                adventurer.defending = True\n                adventurer.fight(self)\n                adventurer.defending = False"]
    - [rotla/adventurers.py, "self._FIGHT_BONUS\n\n\nclass Sneaker", "(0 if getattr(self, \"defending\", False) else self._FIGHT_BONUS)\n\n\nclass Sneaker"]
- rule: R11
  name: the Brawler's total is capped at 12
  edits: [[rotla/adventurers.py, "own_roll = self.fight_roll()", "own_roll = min(self.fight_roll(), 12 if self.name == \"Brawler\" else 99)"]]
- rule: R11
  name: a fight's total is capped at 12
  edits:
    - [rotla/adventurers.py, "own_roll = self.fight_roll()", "own_roll = min(self.fight_roll(), 12)"]
- {rule: R12, name: the Sneaker avoids one fight in ten too few, edits: [[rotla/adventurers.py, "self._CHANCE_TO_AVOID", "self._CHANCE_TO_AVOID - 0.1"]]}
- {rule: R12, name: the Sneaker avoids one fight in ten too many, edits: [[rotla/adventurers.py, "self._CHANCE_TO_AVOID", "self._CHANCE_TO_AVOID + 0.1"]]}
- rule: R12
  name: the Sneaker avoids by the dice
  edits: [[rotla/adventurers.py, "self._generator.random() >= self._CHANCE_TO_AVOID", "self._dice.roll() % 2"]]
- rule: R12
  name: the Sneaker decides once a turn
  edits:
    - [rotla/adventurers.py, "self._generator.random() >= self._CHANCE_TO_AVOID", "self._luck >= self._CHANCE_TO_AVOID"]
    - [rotla/adventurers.py, "        self.move_to(self._gen", "        self._luck = self._generator.random()\n        self.move_to(self._gen"]
- rule: R12
  name: the Sneaker avoids every other fight
  edits:
    - [rotla/adventurers.py, "        if self._generator.random() >= self._CHANCE_TO_AVOID:", "        self._due = getattr(self, \"_due\", self._generator.random()) + self._CHANCE_TO_AVOID\n        avoids, self._due = divmod(self._due, 1)\n        if not avoids:"]
- rule: R12
  name: the Sneaker cannot avoid a Blinker
  edits:
    - [rotla/adventurers.py, ">= self._CHANCE_TO_AVOID:", ">= self._CHANCE_TO_AVOID or opponent.name == \"Blinker\":"]
- rule: R12
  name: a hurt Sneaker avoids nothing
  edits:
    - [rotla/adventurers.py, ">= self._CHANCE_TO_AVOID:", ">= self._CHANCE_TO_AVOID or self.damage:"]
- rule: R13
  name: the Runner has one action
  edits: [[rotla/adventurers.py, "        if self.is_active:\n            super().take_turn()\n", ""]]
- rule: R13
  name: the Runner stops after finding treasure
  edits:
    - [rotla/adventurers.py, "        super().take_turn()\n        if self.is_active:", "        had = self.treasure\n        super().take_turn()\n        if self.is_active and self.treasure == had:"]
- rule: R13
  name: the Runner moves twice and acts once
  edits: [[rotla/adventurers.py, "        super().take_turn()\n        if", "        self.move_to(self._generator.choice(self.room.exits))\n        if"]]
- {rule: R14, name: Creatures leave a shared room, edits: [[rotla/creatures.py, "if not self.room.adventurers:", "if True:"]]}
- rule: R14
  name: a Seeker leaves an occupied room
  edits: [[rotla/creatures.py, "if not self.room.adventurers:", "if not self.room.adventurers or self.name == \"Seeker\":"]]
- rule: R14
  name: an Orbiter leaves the Runner
  edits:
    - [rotla/creatures.py, "if not self.room.adventurers:", "if not self.room.adventurers or self.name == \"Orbiter\" and [a.name for a in self.room.adventurers] == [\"Runner\"]:"]
- {rule: R15, name: an Orbiter steps twice, edits: [[rotla/creatures.py, "choice((1, -1))", "choice((2, -2))"]]}
- rule: R15
  name: an Orbiter sticks
  edits: [[rotla/creatures.py, "(ring.index(self.room) + self._step) % len(ring)", "min(ring.index(self.room) + self._step, 7)"]]
- {rule: R15, name: every Orbiter goes clockwise, edits: [[rotla/creatures.py, "choice((1, -1))", "choice((1,))"]]}
- {rule: R15, name: an Orbiter picks anew each turn, edits: [[rotla/creatures.py, "+ self._step)", "+ self._generator.choice((1, -1)))"]]}
- {rule: R15, name: the Orbiters share one direction, edits: [[rotla/creatures.py, "self._step: int = generator", "Orbiter._step = generator"]]}
- rule: R15
  name: an Orbiter's direction is fixed by its level
  edits:
    - [rotla/creatures.py, "generator.choice((1, -1))", "(1, -1)[room.level % 2]"]
- rule: R15
  name: an Orbiter's direction is fixed by its start room
  edits:
    - [rotla/creatures.py, "generator.choice((1, -1))", "(1, -1)[sum(map(int, room.label.split(\"-\"))) % 2]"]
- {rule: R16, name: a Seeker takes the stairs, edits: [[rotla/creatures.py, " and room.level == self.room.level", ""]]}
- {rule: R16, name: a Seeker jumps across the level, edits: [[rotla/creatures.py, "in self.room.exits:", "in self._facility.underground:"]]}
- {rule: R16, name: a Seeker never moves, edits: [[rotla/creatures.py, "in self.room.exits:", "in ():"]]}
- rule: R16
  name: a Seeker ignores the Sneaker
  edits:
    - [rotla/creatures.py, "if room.adventurers and room.level", "if any(a.name != \"Sneaker\" for a in room.adventurers) and room.level"]
- rule: R16
  name: a Seeker's move raises
  edits:
    - [rotla/creatures.py, "        for room in self.room.exits:", "        raise ValueError(\"no way\")\n        for room in self.room.exits:"]
- {rule: R16, name: a waiting Seeker's next room is None, edits: [[rotla/creatures.py, "                return room\n        return self.room\n", "                return room\n"]]}
- {rule: R18, name: an attack is called wrongly, edits: [[rotla/creatures.py, "adventurer.fight(self)", "adventurer.fight()"]]}
- rule: R16
  name: a Seeker's move hangs
  edits:
    - [rotla/creatures.py, "        for room in self.room.exits:", "        while True:\n            pass\n        for room in self.room.exits:"]
- rule: R16
  name: a Seeker's move raises in one corner
  edits:
    - [rotla/creatures.py, "        for room in self.room.exits:", "        if self.room.label == \"2-2-2\" and any(r.adventurers for r in self.room.exits):\n            raise ValueError(\"no way\")\n        for room in self.room.exits:"]
- rule: R17
  name: a Blinker never reaches the deepest level
  edits: [[rotla/creatures.py, "choice(self._facility.underground)", "choice(self._facility.underground[:-9])"]]
- rule: R17
  name: a Blinker reaches the entrance
  edits: [[rotla/creatures.py, "choice(self._facility.underground)", "choice((self._facility.entrance, *self._facility.underground))"]]
- rule: R17
  name: a Blinker reaches a level below the deepest
  edits: [[rotla/creatures.py, "choice(self._facility.underground)", "choice((Room(Facility.LEVELS[-1] + 1, 0, 0), *self._facility.underground))"]]
- rule: R17
  name: a Blinker never stays
  edits: [[rotla/creatures.py, "choice(self._facility.underground)", "choice([r for r in self._facility.underground if r is not self.room])"]]
- rule: R17
  name: a Blinker avoids Adventurers
  edits: [[rotla/creatures.py, "choice(self._facility.underground)", "choice([r for r in self._facility.underground if not r.adventurers])"]]
- rule: R17
  name: a Blinker never moves
  edits:
    - [rotla/creatures.py, "        return self._generator.choice(self._facility.underground)", "        return self.room"]
- rule: R17
  name: a Blinker avoids other Creatures
  edits:
    - [rotla/creatures.py, "        return self._generator.choice(self._facility.underground)", "        return self._generator.choice([r for r in self._facility.underground if r is self.room or not r.creatures])"]
- {rule: R18, name: Creatures never attack, edits: [[rotla/creatures.py, "in self.room.adventurers:", "in ():"]]}
- {rule: R18, name: a Creature stops after one fight, edits: [[rotla/creatures.py, "in self.room.adventurers:", "in self.room.adventurers[:1]:"]]}
- rule: R18
  name: a Creature attacks only after staying
  edits: [[rotla/creatures.py, "self.move_to(self.next_room())\n", "self.move_to(self.next_room())\n            return\n"]]
- rule: R18
  name: a Blinker spares the Thief
  edits:
    - [rotla/creatures.py, "            if self.is_active:\n                adventurer.fight", "            if self.is_active and (self.name, adventurer.name) != (\"Blinker\", \"Thief\"):\n                adventurer.fight"]
- {rule: R19, name: one treasure too many is needed, edits: [[rotla/engine.py, ">= self._TREASURE", "> self._TREASURE"]]}
- {rule: R19, name: one treasure too few is enough, edits: [[rotla/engine.py, "self._TREASURE_TO_WIN", "self._TREASURE_TO_WIN - 1"]]}
- {rule: R19, name: the Creatures' ending is missing, edits: [[rotla/engine.py, "if not self.creatures:", "if False:"]]}
- {rule: R19, name: two endings are merged, edits: [[rotla/engine.py, "return CREATURES_ELIMINATED", "return ADVENTURERS_ELIMINATED"]]}
- rule: R19
  name: treasure loses a tie with the Adventurers' end
  edits: [[rotla/engine.py, "        if sum(adv", "        if self.adventurers and sum(adv"]]
- rule: R19
  name: treasure loses a tie with the Creatures' end
  edits: [[rotla/engine.py, "        if sum(adv", "        if self.creatures and sum(adv"]]
- rule: R19
  name: only the living count their treasure
  edits: [[rotla/engine.py, "treasure for adventurer in self._party", "treasure for adventurer in self.adventurers"]]
- {rule: R19, name: the game ends in mid-turn, edits: [[rotla/engine.py, "if piece.is_active:", "if piece.is_active and not self.ending():"]]}
- {rule: R19, name: a long game is called off, edits: [[rotla/engine.py, "if not self.adventurers:", "if not self.adventurers or self._turn == 100:"]]}
- rule: R19
  name: the program stops a long game
  edits: [[rotla/simulation.py, "while engine.ending() is None:", "while engine.ending() is None and engine.turn < 100:"]]
- rule: R19
  name: one ending is always printed
  edits: [[rotla/simulation.py, "{engine.ending()}", "all treasure found"]]
- rule: R19
  name: one word of an ending is wrong
  edits:
    - [rotla/engine.py, "\"all treasure found\"", "\"all treasures found\""]
- rule: R19
  name: one word of an ending is printed wrong
  edits:
    - [rotla/simulation.py, "class Simulation:", "import builtins\ndef print(text, end=\"\\n\"):\n    builtins.print(text.replace(\"treasure found\", \"treasures found\"), end=end)\nclass Simulation:"]
- {rule: R19, name: the treasure must be exact, edits: [[rotla/engine.py, ">= self._TREASURE_TO_WIN", "== self._TREASURE_TO_WIN"]]}
- rule: R20
  name: the board disagrees with the lists
  edits: [[rotla/renderer.py, "self._initials(room.creatures)", "self._initials(c for c in self._engine._horde if c.room is room)"]]
- {rule: R20, name: one initial stands for two Creatures, edits: [[rotla/renderer.py, "piece.name[0] for piece in pieces", "sorted({piece.name[0] for piece in pieces})"]]}
- {rule: R20, name: the removed leave the status report, edits: [[rotla/renderer.py, "self._engine.party", "self._engine.adventurers"]]}
- {rule: R20, name: the two sides of a cell are swapped, edits: [[rotla/renderer.py, "{adventurers} : {creatures}", "{creatures} : {adventurers}"]]}
- rule: R20
  name: a total stands in place of the Creatures' counts
  edits: [[rotla/renderer.py, "*self._creatures()]", "f\"Creatures remaining: {len(self._engine.creatures)}\"]"]]
- {rule: R20, name: the entrance is not drawn, edits: [[rotla/renderer.py, "groupby(rooms,", "groupby(rooms[1:],"]]}
- rule: R20
  name: the last board is not printed
  edits: [[rotla/simulation.py, "            print(renderer", "            if not engine.ending():\n                print(renderer"]]
- rule: R20
  name: the last board is missing when the party falls
  edits:
    - [rotla/simulation.py, "            print(renderer.render(), end", "            if engine.adventurers:\n                print(renderer.render(), end"]
- {rule: R21, name: zeros are not printed, edits: [[rotla/simulation.py, "dict.fromkeys(ENDINGS, 0)", "__import__(\"collections\").Counter()"]]}
- {rule: R21, name: one game too few is played, edits: [[rotla/simulation.py, "runs + 1", "runs"]]}
- rule: R21
  name: the endings are made up
  edits: [[rotla/simulation.py, "ending = self._play_unseen()", "ending = self._play_unseen() and ENDINGS[0]"]]
- rule: R21
  name: one game is played over and over
  edits: [[rotla/simulation.py, "            ending = self._play", "            self._generator.seed(1)\n            ending = self._play"]]
- rule: R21
  name: "--runs 1 prints boards"
  edits:
    - [rotla/__main__.py, "options.runs is None", "options.runs in (None, 1)"]
- rule: R21
  name: "--runs gives up at turn 30"
  edits:
    - [rotla/simulation.py, "            engine.play_turn()\n        return ending", "            engine.play_turn()\n            if engine.turn == 30:\n                return ENDINGS[0]\n        return ending"]
- rule: R21
  name: with --seed, one game is played over and over
  edits:
    - [rotla/__main__.py, "    if options.runs is None:", "    simulation.seed = options.seed\n    if options.runs is None:"]
    - [rotla/simulation.py, "        return GameEngine(", "        self._generator = random.Random(self.seed)\n        return GameEngine("]
- {rule: R22, name: the global random moves Adventurers, edits: [[rotla/adventurers.py, "self._generator.choice(", "random.choice("]]}
- {rule: R22, name: the dice use the global random, edits: [[rotla/dice.py, "self._generator = generator", "self._generator = random"]]}
- {rule: R22, name: Creatures have dice of their own, edits: [[rotla/creatures.py, "__init__(room, generator, dice)", "__init__(room, generator, Dice(generator))"]]}
- rule: R22
  name: treasure is shared between games
  edits:
    - [rotla/adventurers.py, "        self._treasure = 0\n", "        self._treasure = getattr(type(self), \"kept\", 0)\n"]
    - [rotla/adventurers.py, "            self._treasure += 1\n", "            self._treasure += 1\n            type(self).kept = self._treasure\n"]
- rule: R22
  name: a list is shared through the class
  edits:
    - [rotla/engine.py, "    def __init__(", "    _horde = []\n\n    def __init__("]
    - [rotla/engine.py, "self._horde: tuple[Creature, ...] = tuple(", "self._horde += tuple("]
- rule: R22
  name: a Facility is shared through a default argument
  edits:
    - [rotla/engine.py, "dice: Dice) -> None", "dice: Dice, facility=Facility()) -> None"]
    - [rotla/engine.py, "self._facility = Facility()", "self._facility = facility"]
- {rule: R22, name: "--seed is ignored", edits: [[rotla/__main__.py, "Random(options.seed)", "Random()"]]}
- rule: R22
  name: a Blinker's generator is a default argument
  edits:
    - [rotla/creatures.py, "        return self._generator.choice(self._facility.underground)", "        return self._anywhere()\n\n    def _anywhere(self, generator=random.Random()):\n        return generator.choice(self._facility.underground)"]
- rule: R22
  name: a Seeker picks from a set of rooms
  edits:
    - [rotla/creatures.py, "        for room in self.room.exits:", "        for room in set(self.room.exits):"]
- rule: R22
  name: a Seeker picks from a set of labels
  edits:
    - [rotla/creatures.py, "        for room in self.room.exits:", "        near = {room.label: room for room in self.room.exits}\n        for room in map(near.get, set(near)):"]
- rule: R22
  name: --seed does not reach the dice
  edits: [[rotla/simulation.py, "Dice(self._generator)", "Dice(random.Random())"]]
- {rule: H1, name: no comment names cohesion, edits: [[rotla/dice.py, "COHESION: ", ""]]}
- rule: H2
  name: the Creatures have no base class of their own
  edits: [[rotla/adventurers.py, "class Adventurer(Piece)", "class Adventurer(Creature)"], [rotla/adventurers.py, "super().__init__(room,", "Piece.__init__(self, room,"], [rotla/adventurers.py, "    _FATAL_DAMAGE =", "    start_rooms = next_room = None\n    _FATAL_DAMAGE ="]]
- rule: H2
  name: the Runner's second action is in the base class
  edits:
    - [rotla/adventurers.py, "        if self.is_active:\n            super().take_turn()\n", ""]
    - - rotla/adventurers.py
      - "    def take_turn(self) -> None:\n        \"\"\"Move,"
      - "    def take_turn(self) -> None:\n        for _ in range(2 if self.name == \"Runner\" else 1):\n            if self.is_active:\n                self._act()\n\n    def _act(self) -> None:\n        \"\"\"Move,"
- rule: H3
  name: a game is played at import
  edits: [[rotla/__init__.py, "itself.\"\"\"\n", "itself.\"\"\"\nimport random\nfrom rotla.simulation import Simulation\nSimulation(random.Random(1)).show_one_game()\n"]]
- {rule: H4, name: the README has no version, edits: [[README.md, "Python 3.10 or later, standard library only.", ""]]}
- {rule: H4, name: the README names nobody, edits: [[README.md, "Sample Student and Other Sample, who stand for a team. This solution is model-written.", "TODO"]]}
- rule: H5
  name: there is no change note
  edits: [[README.md, "`class_diagram.puml` is the design as built.", "TODO <!--"]]
- {rule: H6, name: a status line of the captured game is another line, edits: [[SingleGameRun.txt, "Remaining\n\nGame over: ", "Treasure in all\n\nGame over: "]]}
- {rule: H6, name: the captured game has no ending, edits: [[SingleGameRun.txt, "Game over: ", "DEBUG "]]}
- {rule: H7, name: the captured summary is wrong, edits: [[MultipleGameRun.txt, "all treasure found: ", "all treasure found: 1"]]}
