"""The files that staff keep. The stages from `collect` to `gradebook` meet only here."""
