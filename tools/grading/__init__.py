"""Run students' notebooks and mark them. See docs/teaching.md."""
