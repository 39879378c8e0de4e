"""What every game shares: refusals, wording, names and the table itself."""
