"""A till that shows three design patterns. This fixture is model-written."""
