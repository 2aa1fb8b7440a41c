"""course.yml: what it may hold, how it is read, and what to warn of."""
