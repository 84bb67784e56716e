"""Grade a folder of notebooks. This RUNS STUDENTS' CODE, with all your access to this computer."""

import argparse
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from knnlib import write_table
from tools.grading import marking
from tools.grading.running import run_cells
from tools.notebooks import read_notebook, tags


@dataclass
class Student:
    """All that one student earned. The notes are for the instructor alone."""

    marks: dict[str, marking.Mark] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seed: int | None = None

    def feedback(self) -> str:
        lines = [f"{m.column}: {m.points} of {m.out_of}. {m.remark}" for m in self.marks.values()]
        return "\n".join([*lines, "", *self.problems]).strip() + "\n"


def submissions(folder: Path) -> dict[str, list[Path]]:
    """Return each student's files. A student is a file or a subfolder, by its name."""
    found: dict[str, list[Path]] = defaultdict(list)
    for entry in sorted(folder.iterdir()):
        if not entry.name.startswith((".", "__MACOSX")):
            files = sorted(entry.rglob("*.ipynb")) if entry.is_dir() else [entry]
            hidden = [f for f in files if any(p[0] == "." for p in f.relative_to(folder).parts)]
            found[entry.name.removesuffix(".ipynb")] += [f for f in files if f not in hidden]
    return found


def grade_notebook(student: Student, path: Path, numbers: list[str], seconds: int) -> None:
    """Add one notebook's marks. If an exercise was handed in twice, the better mark stands."""
    cells = read_notebook(path).cells
    sources = [c.source for c in cells if c.cell_type == "code" and "solution" not in tags(c)]
    code = "\n".join(sources)
    run = run_cells(sources, seconds)
    marks = list(marking.mark_exercises(numbers, code, run.verdicts))
    if "simulate_assignment" in code:
        tasks, notes = marking.mark_assignment(run.answers)
        marks, student.seed = marks + tasks, marking.seed_of(run.answers)
        student.notes += notes
    for mark in marks:
        if mark.points >= student.marks.get(mark.column, mark).points:
            student.marks[mark.column] = mark
    student.problems += [f"{path.name}: {problem}" for problem in run.problems]


def grade_student(paths: list[Path], numbers: list[str], seconds: int) -> Student:
    student = Student()
    for path in paths:
        try:
            grade_notebook(student, path, numbers, seconds)
        except Exception as error:  # whatever one file does, the others must still be graded
            student.problems.append(f"{path.name} could not be graded: {error!r:.200}")
    if not student.marks:
        student.problems.append("No exercise or assignment was found.")
    if student.problems:
        student.notes.append("The feedback lists problems.")
    return student


def spreadsheet(students: dict[str, Student], numbers: list[str]) -> pd.DataFrame:
    """One row for each student, and a column for whatever anyone handed in."""
    order = [f"Exercise {number}" for number in numbers] + list(map(marking.column, marking.TASKS))
    columns = [name for name in order if any(name in s.marks for s in students.values())]
    rows = []
    for name, student in students.items():
        points = {c: student.marks[c].points if c in student.marks else 0 for c in columns}
        seed = "" if student.seed is None else student.seed
        twins = [other for other in students if other != name and students[other].seed == seed]
        notes = student.notes + [f"The same seed as {other}." for other in twins]
        summary = {"Total": sum(points.values()), "Seed": seed, "To review": " ".join(notes)}
        rows.append({"Student": name} | points | summary)
    return pd.DataFrame(rows)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.grading", description=__doc__)
    parser.add_argument("folder", type=Path, help="a notebook, or a subfolder, for each student")
    parser.add_argument("--seconds", type=int, default=60, help="for one cell (default: 60)")
    options = parser.parse_args(arguments)
    folder = options.folder.expanduser().resolve()
    if not folder.is_dir() or not any(folder.rglob("*.ipynb")):
        parser.error(f"{folder} is not a folder with notebooks in it. Unpack a .zip file first.")
    output = folder.with_name(f"{folder.name}-grades")
    if output.exists():
        parser.error(f"{output} exists, and may hold your own marks. Move it or delete it.")

    print("Running students' code, with all your access to this computer.")
    numbers, students = marking.coding_exercises(), {}
    for name, paths in submissions(folder).items():
        print(f"Grading {name!r}", flush=True)
        students[name] = grade_student(paths, numbers, options.seconds)
    (output / "feedback").mkdir(parents=True)
    for name, student in students.items():
        path = output / "feedback" / f"{name}.txt"
        path.write_text(student.feedback(), encoding="utf-8", errors="replace")
    write_table(spreadsheet(students, numbers), output / "grades.csv")
    print(f"Wrote {output / 'grades.csv'}, and each student's feedback beside it.")


if __name__ == "__main__":
    main()
