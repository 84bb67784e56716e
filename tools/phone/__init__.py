"""A second drawing of each figure, laid out for a phone. See docs/site.md."""

from pathlib import Path

# Arguments for a kernel that records them. It starts in an empty folder, away from this package.
KERNEL_ARGUMENTS = [
    f"--IPKernelApp.exec_lines=__import__('sys').path.append({str(Path(__file__).parents[2])!r})",
    "--IPKernelApp.exec_lines=%load_ext tools.phone.record",
]
