"""Make teaching materials from the chapters. See docs/teaching.md."""
