"""What the grader knows of each rule, apart from how to judge it."""

from typing import NamedTuple


class RuleFacts(NamedTuple):
    pieces: tuple[str, ...] = ()  # the kinds of piece whose special behaviour it states
    batch: str = ""  # the games that are played only when this rule is checked
    # Printed boards show less than a record does. Where they seem to break this rule, the
    # program may really have broken one of these.
    lookalikes: tuple[str, ...] = ()


RULES = {
    "R1": RuleFacts(batch="tours"),
    "R2": RuleFacts(),
    "R3": RuleFacts(lookalikes=("R17",)),
    "R4": RuleFacts(),
    "R5": RuleFacts(batch="tours", lookalikes=("R1", "R2", "R4", "R13", "R19")),
    "R6": RuleFacts(lookalikes=("R4", "R10")),
    "R7": RuleFacts(),
    "R8": RuleFacts(lookalikes=("R4", "R6", "R9", "R17", "R18")),
    "R9": RuleFacts(lookalikes=("R4", "R8")),
    "R10": RuleFacts(lookalikes=("R9", "R13")),
    "R11": RuleFacts(("Brawler", "Thief")),
    "R12": RuleFacts(("Sneaker",), batch="ambushes"),
    "R13": RuleFacts(("Runner",), lookalikes=("R1", "R2", "R4", "R5", "R19")),
    "R14": RuleFacts(lookalikes=("R4",)),
    "R15": RuleFacts(("Orbiter",), lookalikes=("R4", "R14", "R19")),
    "R16": RuleFacts(("Seeker",), lookalikes=("R1", "R4", "R14", "R19")),
    "R17": RuleFacts(("Blinker",)),
    "R18": RuleFacts(),
    "R19": RuleFacts(batch="endings", lookalikes=("R9",)),
    "R20": RuleFacts(lookalikes=("R9", "R17")),
    "R21": RuleFacts(),
}
OWN_RULE = {kind: rule for rule, facts in RULES.items() for kind in facts.pieces}
