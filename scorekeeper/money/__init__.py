"""Amounts, sharing a pot and settling up. Money is always integer minor units."""
