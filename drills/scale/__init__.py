"""Whether every page, admin list, API route and download keeps its speed with ten times the data."""
