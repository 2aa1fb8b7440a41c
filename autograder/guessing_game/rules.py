"""For each rule, the classes and methods that usually implement it, likeliest first."""

LIKELY_CODE = {
    "G1": ("GuessingGame",),
    "G2": ("__init__",),
    "G3": ("GuessingGame", "new_game", "guess", "is_game_over"),
    "G4": ("__init__", "new_game"),
    "G5": ("new_game",),
    "G6": ("guess",),
    "G7": ("guess",),
    "G8": ("guess",),
    "G9": ("guess",),
    "G10": ("guess",),
    "G11": ("guess", "is_game_over"),
    "G12": ("GuessingGameTester",),
}
