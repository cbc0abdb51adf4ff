"""The words for SQL's functions and operators, in English and Chinese.

A field in braces names a part of sqlglot's node. A node with a part that its phrase lacks is shown as SQL instead.
"""

from sqlglot import exp

Pair = tuple[str, str]

# Several phrases for one node are tried in order, for the one with exactly the node's parts.
VALUES: dict[type[exp.Expr], list[Pair]] = {
    exp.Sum: [("sum of {this}", "{this}的总和")],
    exp.Avg: [("average of {this}", "{this}的平均值")],
    exp.Median: [("median of {this}", "{this}的中位数")],
    exp.Mode: [("commonest {this}", "最常见的{this}")],
    exp.Stddev: [("standard deviation of {this}", "{this}的标准差")],
    exp.StddevSamp: [("standard deviation of {this}", "{this}的标准差")],
    exp.StddevPop: [("population standard deviation of {this}", "{this}的总体标准差")],
    exp.Variance: [("variance of {this}", "{this}的方差")],
    exp.VariancePop: [("population variance of {this}", "{this}的总体方差")],
    exp.Corr: [("correlation of {this} with {expression}", "{this}与{expression}的相关系数")],
    exp.PercentileCont: [("{expression} quantile of {this}", "{this}的{expression}分位数")],
    exp.CountIf: [("number of rows where {this}", "{this}的行数")],
    exp.ArgMax: [("{this} with the highest {expression}", "{expression}最高的{this}")],
    exp.ArgMin: [("{this} with the lowest {expression}", "{expression}最低的{this}")],
    exp.AnyValue: [("any one {this}", "任意一个{this}")],
    exp.IgnoreNulls: [("{this} that is not empty", "{this}（不计空值）")],
    exp.First: [("first {this}", "第一个{this}")],
    exp.Last: [("last {this}", "最后一个{this}")],
    exp.FirstValue: [("first {this}", "第一个{this}")],
    exp.LastValue: [("last {this}", "最后一个{this}")],
    exp.ArrayAgg: [("list of {this}", "{this}的列表")],
    exp.GroupConcat: [
        ("list of {this}", "{this}的列表"),
        ("list of {this} with {separator} between", "以{separator}分隔的{this}列表"),
    ],
    exp.Distinct: [("different values of {expressions}", "不同的{expressions}")],
    exp.Rank: [("rank", "排名")],
    exp.DenseRank: [("rank without gaps", "连续排名")],
    exp.RowNumber: [("position", "序号")],
    exp.PercentRank: [("percentile rank", "百分位排名")],
    exp.Ntile: [("which of {this} equal groups it is in", "分成{this}等份后的组号")],
    exp.Lag: [("previous {this}", "上一个{this}"), ("{this} from {offset} back", "往前第{offset}个{this}")],
    exp.Lead: [("next {this}", "下一个{this}"), ("{this} from {offset} ahead", "往后第{offset}个{this}")],
    exp.Round: [
        ("{this} rounded to a whole number", "{this}（四舍五入到整数）"),
        ("{this} rounded to {decimals} decimals", "{this}（保留{decimals}位小数）"),
    ],
    exp.Floor: [("{this} rounded down", "{this}（向下取整）")],
    exp.Ceil: [("{this} rounded up", "{this}（向上取整）")],
    exp.Abs: [("{this} without its sign", "{this}的绝对值")],
    exp.Neg: [("-{this}", "-{this}")],
    exp.Sqrt: [("square root of {this}", "{this}的平方根")],
    exp.Pow: [("{this} to the power of {expression}", "{this}的{expression}次方")],
    exp.Mod: [("remainder of {this} ÷ {expression}", "{this}除以{expression}的余数")],
    exp.IntDiv: [("whole part of {this} ÷ {expression}", "{this}除以{expression}的整数部分")],
    exp.Greatest: [("largest of {this}, {expressions}", "{this}、{expressions}中的最大值")],
    exp.Least: [("smallest of {this}, {expressions}", "{this}、{expressions}中的最小值")],
    exp.Coalesce: [("{this} (or {expressions} if empty)", "{this}（为空时取{expressions}）")],
    exp.Nullif: [("{this} (unless it is {expression})", "{this}（为{expression}时视为空）")],
    exp.Lower: [("{this} in lower case", "{this}的小写形式")],
    exp.Upper: [("{this} in capitals", "{this}的大写形式")],
    exp.Trim: [("{this} without outer spaces", "去掉首尾空格的{this}")],
    exp.Length: [("length of {this}", "{this}的长度")],
    exp.Left: [("first {expression} characters of {this}", "{this}的前{expression}个字符")],
    exp.Right: [("last {expression} characters of {this}", "{this}的后{expression}个字符")],
    exp.Substring: [
        ("{this} from character {start}", "{this}从第{start}个字符起的部分"),
        ("{length} characters of {this} from character {start}", "{this}从第{start}个字符起的{length}个字符"),
    ],
    exp.Replace: [("{this} with {expression} changed to {replacement}", "把{expression}换成{replacement}后的{this}")],
    exp.DPipe: [("{this} followed by {expression}", "{this}接上{expression}")],
    exp.Concat: [("{expressions} run together", "{expressions}连在一起")],
    exp.Date: [("date of {this}", "{this}的日期")],
    exp.DayOfWeek: [("weekday of {this} (Sunday is 0)", "{this}是星期几（星期日为0）")],
    exp.Dayname: [("weekday of {this}", "{this}是星期几")],
    exp.Monthname: [("month of {this}", "{this}的月份")],
    exp.Hour: [("hour of {this}", "{this}的小时")],
    exp.TimeToStr: [("{this} written as {format}", "按{format}格式写出的{this}")],
    exp.StrToTime: [("{this} read as a date in the form {format}", "按{format}格式读作日期的{this}")],
    exp.DateDiff: [("{unit}s from {expression} to {this}", "从{expression}到{this}的{unit}数")],
    exp.CurrentDate: [("today", "今天")],
    exp.CurrentTimestamp: [("now", "现在")],
    exp.Null: [("empty", "空")],
    exp.Star: [
        ("all columns", "所有列"),
        ("all columns but {except_}", "除{except_}以外的所有列"),
    ],
    exp.Tuple: [("{expressions}", "{expressions}")],
    exp.All: [("every one of {this}", "{this}中的每一个")],
    exp.Any: [("any one of {this}", "{this}中的任意一个")],
    exp.Rollup: [("{expressions}, with subtotals", "{expressions}（含小计）")],
    exp.Cube: [("{expressions}, with all subtotals", "{expressions}（含各种小计）")],
}

# Flags that sqlglot sets to record DuckDB's ordinary behaviour. The person wrote nothing to cause them.
DIALECT_FLAGS = {"big_int", "safe", "coalesce", "ignore_nulls", "zero_based", "date_part_boundary", "typed"}

SIGNS: dict[type[exp.Expr], tuple[str, int]] = {
    exp.Add: ("+", 1),
    exp.Sub: ("−", 1),
    exp.Mul: ("×", 2),
    exp.Div: ("÷", 2),
}

COMPARISONS: dict[type[exp.Expr], Pair] = {
    exp.EQ: ("is {}", "为{}"),
    exp.NEQ: ("is not {}", "不为{}"),
    exp.GT: ("is more than {}", "大于{}"),
    exp.GTE: ("is at least {}", "不小于{}"),
    exp.LT: ("is less than {}", "小于{}"),
    exp.LTE: ("is at most {}", "不大于{}"),
    exp.NullSafeEQ: ("is {} (or both are empty)", "与{}相同（或都为空）"),
    exp.NullSafeNEQ: ("differs from {} (empty counts as a value)", "与{}不同（空值也算一个值）"),
}

DATE_COMPARISONS: dict[type[exp.Expr], Pair] = {
    exp.GT: ("is after {}", "晚于{}"),
    exp.GTE: ("is on or after {}", "不早于{}"),
    exp.LT: ("is before {}", "早于{}"),
    exp.LTE: ("is on or before {}", "不晚于{}"),
}

# Each test of text, and its denial.
TEXT_TESTS: dict[str, tuple[Pair, Pair]] = {
    "contains": (("contains {}", "包含{}"), ("does not contain {}", "不包含{}")),
    "starts": (("starts with {}", "以{}开头"), ("does not start with {}", "不以{}开头")),
    "ends": (("ends with {}", "以{}结尾"), ("does not end with {}", "不以{}结尾")),
    "equals": (("is {}", "为{}"), ("is not {}", "不为{}")),
    "pattern": (("matches the pattern {}", "符合模式{}"), ("does not match the pattern {}", "不符合模式{}")),
}
TEXT_FUNCTIONS: dict[type[exp.Expr], str] = {
    exp.Contains: "contains",
    exp.StartsWith: "starts",
    exp.EndsWith: "ends",
    exp.RegexpLike: "pattern",
}

# The top and the bottom of each kind of value.
ENDS: dict[str, tuple[Pair, Pair]] = {
    "number": (("highest", "最高"), ("lowest", "最低")),
    "count": (("highest", "最多"), ("lowest", "最少")),
    "date": (("latest", "最晚"), ("earliest", "最早")),
    "text": (("alphabetically last", "按文字顺序最靠后"), ("alphabetically first", "按文字顺序最靠前")),
}

CHINESE_UNITS = {
    "year": "年",
    "quarter": "季度",
    "month": "月",
    "week": "周",
    "day": "天",
    "hour": "小时",
    "minute": "分钟",
    "second": "秒",
}
CHINESE_PARTS = CHINESE_UNITS | {"year": "年份", "month": "月份", "day": "日"}
