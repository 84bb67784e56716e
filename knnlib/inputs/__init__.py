"""Turn what users pass into checked arrays and settings, or say what is wrong with it."""
