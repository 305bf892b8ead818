"""Commands that put a real installation under faults and load, and say whether it held."""
