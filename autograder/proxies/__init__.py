"""Lets a check use the student's code as if it were its own, though that runs in the probe.

Plain values cross as data (`values`). Any other object stays in the probe (`probe`), and the check
holds a `proxy` for it. A `session` keeps the calls of one case, and `asserts` explains a failure.
"""
