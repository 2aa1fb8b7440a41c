"""Reads what a team hands in besides its program: the README, its comments and its diagram."""
