"""The metrics for a job summary."""

from truegreen.core.markdown import document, plain, table
from truegreen.history.documents import Metrics
from truegreen.history.views import wording


def metrics_to_markdown(metrics: Metrics) -> str:
    rows = [[cell.strip() for cell in row] for row in wording.metrics_rows(metrics)]
    parts = [
        "## truegreen: does it pay?",
        wording.metrics_headline(metrics),
        table(["", "Value", "Count", "Trend"], rows) * bool(rows),
        wording.waiting(metrics),
        "\n".join(
            f"- Since {one.since:%Y-%m-%d}: <{one.url}> {plain(one.title)}" for one in metrics.still_red
        ),
    ]
    return document(parts)
