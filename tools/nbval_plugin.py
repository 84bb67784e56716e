"""Make nbval strict: it runs in an empty folder, compares figures, and tests the claims."""

import base64
import io
import re
import warnings
from collections.abc import Generator, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pytest
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel
from nbval.plugin import IPyNbFile
from PIL import Image

from tools.checks.claims import as_test, claims_of
from tools.notebooks import CELL_TIMEOUT, figure_renderer, prepare_kernel

PNG = re.compile(r"iVBORw0KGgo[A-Za-z0-9+/]+=*\n?")  # in base64, alone or inside HTML
# Of 255. Processors differ in the last bit of a logarithm, which can shade an edge differently.
ROUNDING = 1


class Gallery:
    """Names figures by their pixels, since a PNG's bytes also depend on the compression library."""

    def __init__(self) -> None:
        self.figures: list[np.ndarray] = []

    def name(self, png: re.Match[str]) -> str:
        """Return the name of an earlier figure that looks the same, or else a new name."""
        image = Image.open(io.BytesIO(base64.b64decode(png[0]))).convert("RGBA")
        pixels = np.asarray(image, dtype=np.int16)
        for number, earlier in enumerate(self.figures, start=1):
            if earlier.shape == pixels.shape and np.abs(earlier - pixels).max() <= ROUNDING:
                return f"<figure {number}>"
        self.figures.append(pixels)
        return f"<figure {len(self.figures)}>"


class Kernel(RunningKernel):
    """A kernel that runs cells as Jupyter does."""

    def execute_cell_input(self, cell_input: str, allow_stdin: bool | None = None) -> str:
        """Keep the history, without which IPython shows a value that a semicolon should hide."""
        return self.kc.execute(
            cell_input, store_history=True, allow_stdin=allow_stdin, stop_on_error=False
        )

    def evaluate(self, expression: str) -> str:
        """Return an expression's value as text, or its error, leaving no trace in the notebook."""
        request = self.kc.execute("", silent=True, user_expressions={"value": expression})
        while True:
            reply = self.get_message("shell", timeout=CELL_TIMEOUT)
            if reply["parent_header"].get("msg_id") == request:
                value = reply["content"]["user_expressions"]["value"]
                if value["status"] == "ok":
                    return value["data"]["text/plain"]
                return f"{value['ename']}: {value['evalue']}"


class Claim(pytest.Item):
    """A test that a conclusion holds at the point of the notebook where the prose draws it."""

    def __init__(self, condition: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.condition = condition

    def runtest(self) -> None:
        """Evaluate the condition in the kernel that ran the cells above."""
        assert isinstance(self.parent, StrictNotebook)
        result = self.parent.kernel.evaluate(as_test(self.condition))
        if result != "True":
            pytest.fail(f"{self.name}: {self.condition} gives {result}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        """Name the test in reports."""
        return self.path, 0, f"{self.path.name}::{self.name}"


class StrictNotebook(IPyNbFile):
    """A notebook whose every cell is a test that its recorded output is what it gives now."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.compare_outputs = True
        self.skip_compare: tuple[str, ...] = ("metadata", "output_type", "execution_count")

    def collect(self) -> Iterator[pytest.Item]:
        """Yield a test for each code cell and each claim, in the notebook's order."""
        tests = iter(list(super().collect()))
        for cell in self.nb.cells:
            if cell.cell_type == "code":
                # nbval passes a cell that has no execution count, whatever it gives.
                cell.execution_count = cell.execution_count or 0
                yield next(tests)
            for name, condition in claims_of(cell).items():
                yield Claim.from_parent(self, name=f"Claim: {name}", condition=condition)

    def setup(self) -> None:
        """Start a kernel in the surroundings that tools.record gives it."""
        recorded_with = self.nb.metadata.get("recorded_with", figure_renderer())
        same_renderer = recorded_with == figure_renderer()
        # nbval hands each pair to re.sub. Nothing else is altered before it is compared.
        self.sanitize_patterns = {PNG: Gallery().name if same_renderer else "<figure>"}
        if not same_renderer:
            warnings.warn(
                f"{self.name}: figures are counted, but their pixels are not compared. They were "
                f"recorded with {dict(recorded_with)}, and this is {figure_renderer()}.",
                stacklevel=1,
            )
        scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        self.addfinalizer(scratch.cleanup)
        self.addfinalizer(self.teardown)  # last in, first out: the kernel leaves its folder first
        folder, variables = prepare_kernel(Path(scratch.name))
        name = self.config.option.nbval_kernel_name or CURRENT_ENV_KERNEL_NAME
        with pytest.MonkeyPatch.context() as patch:
            for variable, value in variables.items():
                patch.setenv(variable, value)
            self.kernel = Kernel(name, cwd=str(folder))


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    """Collect notebooks strictly, in place of nbval's own collector if --nbval turned that on."""
    collectors = yield
    if file_path.suffix == ".ipynb":
        return [StrictNotebook.from_parent(parent, path=file_path)]
    return collectors
