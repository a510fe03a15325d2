"""A chart's points as a list, for those who use the keyboard or a screen reader."""

from html import unescape
from typing import TYPE_CHECKING, Any

import streamlit as st

if TYPE_CHECKING:
    import plotly.graph_objects as go


def choose_point(figure: "go.Figure", key: str) -> Any | None:
    """The `customdata` of the chosen point. book.css hides the list until it has the focus."""
    points = _named_points(figure)
    chosen = st.selectbox(
        "Choose a point of the chart",
        points,
        None,
        placeholder="Choose a point of the chart",
        label_visibility="collapsed",
        key=key,
    )
    return None if chosen is None else points[chosen]


def _named_points(figure: "go.Figure") -> dict[str, Any]:
    """Each point that can be clicked, once, by its hover text or else by its place on the axis."""
    axis = figure.layout.xaxis.title.text or ""
    found: dict[str, tuple[str, Any]] = {}
    for trace in figure.data:
        if trace.customdata is not None:
            names = [f"{x} {axis}" for x in trace.x] if trace.hovertext is None else trace.hovertext
            for name, point in zip(names, trace.customdata, strict=True):
                found.setdefault(repr(point), (unescape(name.replace("<br>", ": ")), point))
    return {f"{n}. {name}": point for n, (name, point) in enumerate(found.values(), 1)}
