"""Verdicts on a text, as a whole and along its length."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from quillprint.core.stylometry.verdicts import METHODS, Verdict
from quillprint.core.stylometry.verification import SURE
from quillprint.dashboard.charts.rows import in_rows, short_label
from quillprint.dashboard.kit.colours import NEUTRAL, colour, ink_on, is_dark, told_apart
from quillprint.dashboard.kit.text import chart_label

_MOST_AUTHORS = 6


def verdict_grid(verdicts: Sequence[Verdict]) -> go.Figure:
    """A row for each text and a tile for each method's vote. A click gives the row."""
    figure = go.Figure()
    columns = [[verdict.votes[method] for verdict in verdicts] for method in METHODS]
    for column, names in enumerate([*columns, [verdict.verdict for verdict in verdicts]]):
        overall, fills = column == len(METHODS), [colour(name or "") for name in names]
        figure.add_bar(
            base=column - 0.47,
            x=[0.94] * len(names),
            y=np.arange(len(names)),
            orientation="h",
            marker={"color": fills, "opacity": 1 if overall else 0.3},
            text=[short_label(name or "none", 18) for name in names],
            textposition="inside",
            textangle=0,
            insidetextanchor="middle",
            insidetextfont={"color": [ink_on(fill) for fill in fills], "weight": 600}
            if overall
            else {"color": _ink()},
            customdata=[[row] for row in range(len(names))],
            hovertext=[chart_label(f"{v.title}. {v.summary}") for v in verdicts],
            hoverinfo="text",
        )
    in_rows(figure, [verdict.title for verdict in verdicts], "", height=32)
    heads = [*(name.replace(" ", "<br>") for name in METHODS.values()), "<b>Overall</b>"]
    return figure.update_layout(barmode="overlay", margin={"t": 70, "b": 30}).update_xaxes(
        tickvals=list(range(len(heads))),
        ticktext=heads,
        tickangle=0,
        tickfont_size=11,
        range=[-0.5, len(heads) - 0.5],
        side="top",
        showgrid=False,
        zeroline=False,
    )


def rolling_bands(windows: pd.DataFrame, seams: Sequence[int]) -> go.Figure:
    """The leading authors' probabilities, stacked, along a text. A click gives the word."""
    # Squares rank a short, sure passage above a faint likeness throughout.
    ranked = windows[(windows**2).sum().sort_values(ascending=False).index]
    leading = ranked.iloc[:, :_MOST_AUTHORS]
    bands = [(author, leading[author], fill) for author, fill in told_apart(leading).items()]
    if leading.shape != windows.shape:
        bands.append(("the others", 1 - leading.sum(axis=1), NEUTRAL))
    words, lengths = (windows.index.get_level_values(level) for level in ("word", "words"))
    figure = go.Figure()
    for name, shares, fill in bands:
        bars = _along(words, lengths, shares, fill, words)
        figure.add_trace(bars.update(name=short_label(name)))
    for seam in seams:
        figure.add_vline(seam, line={"color": _ink(), "width": 2})
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"}
    return _lengthwise(figure, sum(lengths), 380).update_layout(
        barmode="stack", legend=legend, showlegend=True
    )


def verification_bars(along: pd.DataFrame, author: str) -> go.Figure:
    """The probability of one author along a text. A click gives the stretch."""
    bars = _along(along["word"], along["words"], along["probability"], colour(author), along.index)
    figure = go.Figure(bars.update(name=short_label(author)))
    figure.add_hline(SURE, line={"color": _ink(), "dash": "dot", "width": 1})
    return _lengthwise(figure, along["words"].sum(), 280)


def oddness_bars(ranked: pd.DataFrame, author: str) -> go.Figure:
    """A bar for each work, in its rival's colour if it is nearer them. A click gives the work."""
    nearest = ranked["rival"].where(ranked["oddness"] > 0, author)
    bars = go.Bar(
        x=ranked["oddness"],
        y=np.arange(len(ranked)),
        orientation="h",
        marker_color=nearest.map(colour),
        customdata=[[int(work)] for work in ranked.index],
        hovertext=(ranked["title"] + ": most like " + nearest).map(chart_label),
        hoverinfo="text",
    )
    reach = 1.05 * ranked["oddness"].abs().max()
    figure = go.Figure(bars).update_xaxes(range=[-reach, reach], zeroline=True)
    return in_rows(figure, ranked["title"], "← belongs  ·  does not →", height=22)


def _along(
    words: pd.Series, lengths: pd.Series, shares: pd.Series, fill: str, keys: pd.Index
) -> go.Bar:
    return go.Bar(
        x=words,
        y=shares,
        width=lengths,
        offset=0,
        marker={"color": fill, "line": {"width": 0}},
        customdata=[[int(key)] for key in keys],
        hovertemplate="from word %{x:,}: %{y:.0%}",
    )


def _lengthwise(figure: go.Figure, words: int, height: int) -> go.Figure:
    return figure.update_layout(
        height=height,
        xaxis={"title": "words from the beginning", "range": [0, words], "tickformat": ",d"},
        yaxis={"tickformat": ".0%", "range": [0, 1]},
    )


def _ink() -> str:
    return "white" if is_dark() else "black"
