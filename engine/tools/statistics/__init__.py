"""The statistics. Each is a typed function of a table by reference, and works on all of its rows."""

from tallyroom.engine.tools.statistics.changing import explain_change
from tallyroom.engine.tools.statistics.comparing import compare_groups
from tallyroom.engine.tools.statistics.correlating import correlation
from tallyroom.engine.tools.statistics.forecasting import forecast
from tallyroom.engine.tools.statistics.growing import growth
from tallyroom.engine.tools.statistics.linear import regression
from tallyroom.engine.tools.statistics.logistic import logistic_regression
from tallyroom.engine.tools.statistics.outlying import outliers
from tallyroom.engine.tools.statistics.series import Every, How
from tallyroom.engine.tools.statistics.shares import share
from tallyroom.engine.tools.statistics.smoothing import moving_average
from tallyroom.engine.tools.statistics.spread import summary
from tallyroom.engine.tools.statistics.trending import trend

__all__ = [
    "STATISTICS",
    "Every",
    "How",
    "compare_groups",
    "correlation",
    "explain_change",
    "forecast",
    "growth",
    "logistic_regression",
    "moving_average",
    "outliers",
    "regression",
    "share",
    "summary",
    "trend",
]

STATISTICS = (
    summary,
    growth,
    moving_average,
    share,
    correlation,
    regression,
    logistic_regression,
    compare_groups,
    outliers,
    trend,
    forecast,
    explain_change,
)
