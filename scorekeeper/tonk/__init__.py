"""Tonk: rules, endings, payouts and the referee."""
