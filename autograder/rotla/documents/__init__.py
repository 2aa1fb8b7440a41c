"""Finds and reads the documents that a team hands in with its code, such as the README."""
