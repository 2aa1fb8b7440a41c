"""What the grader knows of each rule, apart from how to judge it."""

from typing import NamedTuple


class RuleFacts(NamedTuple):
    code: tuple[str, ...]  # the classes and methods that usually implement it, likeliest first
    pieces: tuple[str, ...] = ()  # the kinds of piece whose special behaviour it states
    batch: str = ""  # the games that are played only when this rule is checked
    # Printed boards show less than a record does. Where they seem to break this rule, the
    # program may really have broken one of these.
    lookalikes: tuple[str, ...] = ()


RULES = {
    "R1": RuleFacts(("Facility", "Room"), batch="tours"),
    "R2": RuleFacts(("GameEngine",)),
    "R3": RuleFacts(("GameEngine", "Orbiter", "Seeker", "Blinker"), lookalikes=("R17",)),
    "R4": RuleFacts(("play_turn",)),
    "R5": RuleFacts(("Adventurer",), batch="tours", lookalikes=("R1", "R2", "R4", "R13", "R19")),
    "R6": RuleFacts(("Adventurer",), lookalikes=("R4", "R10")),
    "R7": RuleFacts(("roll", "Orbiter", "Seeker", "Blinker")),
    "R8": RuleFacts(("fight", "Adventurer"), lookalikes=("R4", "R6", "R9", "R17", "R18")),
    "R9": RuleFacts(("Adventurer", "Runner", "Creature"), lookalikes=("R4", "R8")),
    "R10": RuleFacts(("search", "_search", "Adventurer"), lookalikes=("R9", "R13")),
    "R11": RuleFacts(("Brawler", "Thief"), ("Brawler", "Thief")),
    "R12": RuleFacts(("Sneaker",), ("Sneaker",), batch="ambushes"),
    "R13": RuleFacts(("Runner",), ("Runner",), lookalikes=("R1", "R2", "R4", "R5", "R19")),
    "R14": RuleFacts(("Creature",), lookalikes=("R4",)),
    "R15": RuleFacts(("Orbiter",), ("Orbiter",), lookalikes=("R4", "R14", "R19")),
    "R16": RuleFacts(("Seeker",), ("Seeker",), lookalikes=("R1", "R4", "R14", "R19")),
    "R17": RuleFacts(("Blinker",), ("Blinker",)),
    "R18": RuleFacts(("Creature",)),
    "R19": RuleFacts(("ending",), batch="endings", lookalikes=("R9",)),
    "R20": RuleFacts(("BoardRenderer",), lookalikes=("R9", "R17")),
    "R21": RuleFacts(("Simulation", "main")),
    "H3": RuleFacts(("main",)),
}
OWN_RULE = {kind: rule for rule, facts in RULES.items() for kind in facts.pieces}
LIKELY_CODE = {rule: facts.code for rule, facts in RULES.items()}
