"""Finds what staff should look at in a team's work. Nothing here gives or takes a point."""
