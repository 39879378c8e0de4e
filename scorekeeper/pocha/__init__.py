"""Pocha: rules, schedules, legal moves, scoring and the referee."""
