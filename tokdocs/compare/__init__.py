"""Models side by side: by purpose, by spelling, by overlap and by lineage. Pure functions."""
