"""Find the narrowest layout of a figure in which no more of its text collides than before."""

import copy
import warnings
from collections.abc import Iterator

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from tools.phone.lettering import collisions, drawn_texts, wrap_to, wrapped
from tools.phone.panels import fold, grid_shape, move_below, panels_of, titles

POINTS = 9  # the smallest text
# In inches. On a 375 px screen the first shows 9 points as 10 px, and the second as just over 9.
FITTING = (4.1, 4.6)
SCROLLING = (5.4, 6.2)
THUMBNAIL = 1.3  # inches; panels under this width are pictures, which can shrink where they are


def duplicate(figure: Figure) -> Figure:
    """A copy that pyplot does not know of, and so will not show."""
    twin = copy.deepcopy(figure)
    plt.close(twin)
    FigureCanvasAgg(twin)
    return twin


def plans(figure: Figure) -> Iterator[tuple[float, int]]:
    """Yield the widths and the numbers of columns to try, best first."""
    width, columns = figure.get_figwidth(), grid_shape(figure)[1]
    panel = width / columns
    widest_panel = 0.55 * panel if panel < THUMBNAIL else panel
    for inches in (*FITTING, *SCROLLING):
        if inches >= width:
            break
        for count in range(columns, 0, -1):
            even = columns % count == 0 or columns > 4
            if count == 1 or (even and count * widest_panel <= inches):
                yield inches, count
    yield width, columns


def set_type(figure: Figure) -> None:
    """Bring all text to the smallest size or a little over."""
    for text in figure.findobj(Text):
        text.set_fontsize(max(POINTS, 0.9 * text.get_fontproperties().get_size_in_points()))
    for ax in figure.findobj(Axes):
        ax.tick_params(which="both", labelsize=POINTS)  # for ticks that are yet to be made


def wrap_tick_labels(ax: Axes, inches: float) -> None:
    """Break the names of categories, so that they leave room for the data and for each other."""
    for axis in (ax.xaxis, ax.yaxis):
        labels = axis.get_ticklabels()
        names = [label.get_text() for label in labels]
        if not names or labels[0].get_rotation():
            continue
        letters = int(12 * inches / len(names)) if axis is ax.xaxis else int(5.5 * inches)
        broken = [wrapped(name, max(letters, 1)) for name in names]
        if broken != names:
            axis.set_ticks(axis.get_ticklocs(), broken)
            if axis is ax.yaxis and (figure := ax.get_figure(root=True)):
                lines = len(names) * (1 + max(name.count("\n") for name in broken))
                figure.set_figheight(max(figure.get_figheight(), 1 + 0.17 * lines))


def wrap_headings(figure: Figure, columns: int) -> None:
    """Break the titles and labels that are wider than the room above or below their panel."""
    for ax in panels_of(figure):
        box, right = ax.get_window_extent(), figure.bbox.width - 6
        left_title, *centered = titles(ax)
        column = figure.bbox.width / columns - 8
        wrap_to(left_title, min(right - box.x0, column))
        for text in (*centered, ax.xaxis.label):
            wrap_to(text, min(2 * (right - (box.x0 + box.x1) / 2), column))
    for text in figure.texts:
        wrap_to(text, figure.bbox.width - 12)


def arrange(original: Figure, inches: float, columns: int) -> Figure:
    """Copy a figure that has been laid out, and lay the copy out at another width."""
    figure = duplicate(original)
    shrink = (inches / columns) / (figure.get_figwidth() / grid_shape(figure)[1])
    # A legend that found an empty corner in a wide panel would cover data in a narrow one.
    crowded = [
        legend
        for ax in figure.axes
        if (legend := ax.get_legend())
        and ax.axison
        and (shrink < 0.85 or legend.get_window_extent().x1 > ax.bbox.x1)
    ]
    if columns < grid_shape(figure)[1]:
        fold(figure, columns)
    figure.set_figwidth(inches)
    set_type(figure)
    if len(movable := figure.legends + crowded) == 1:
        below = movable[0] in figure.legends
        move_below(movable[0], figure)
        if not below:
            height = movable[0].get_window_extent().height / figure.dpi
            figure.set_figheight(figure.get_figheight() + height)
    for ax in panels_of(figure):
        wrap_tick_labels(ax, inches / columns)
    figure.set_layout_engine("constrained", hspace=0.05)  # keeps a label from the next title
    figure.draw_without_rendering()
    wrap_headings(figure, columns)
    close_gaps(figure)
    return figure


def close_gaps(figure: Figure) -> None:
    """Take out the height that panels of a fixed shape no longer fill."""
    slack = [
        ax.get_position(original=True).height - ax.get_position().height for ax in panels_of(figure)
    ]
    spare = min(slack, default=0) * grid_shape(figure)[0]
    figure.set_figheight(figure.get_figheight() * (1 - 0.9 * spare))


def for_phone(figure: Figure) -> Figure:
    """The best narrow copy of a figure. If none is clean, a copy as it is, which will scroll."""
    original = duplicate(figure)
    allowed = collisions(drawn_texts(original))
    for inches, columns in plans(original):
        with warnings.catch_warnings(record=True) as complaints:  # such as "axes collapsed"
            warnings.simplefilter("always", UserWarning)
            trial = arrange(original, inches, columns)
            clean = collisions(drawn_texts(trial)) <= allowed
        if clean and not complaints and trial.get_tightbbox().width <= inches + 0.02:
            return trial
    return original
