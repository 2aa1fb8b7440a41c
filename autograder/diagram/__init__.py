"""Compares a team's class diagram with its code, using the standard library alone.

A *drawing* is what could be read from one diagram. It always has *lines* of text. If the format
says which shapes are classes, as PlantUML does and a PNG does not, it also has a *box* for each
class, and its text that belongs to no box is *unplaced*. The classes in the code are described as
boxes too, so that the two can be compared.
"""
