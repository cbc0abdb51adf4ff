"""What a question says about drawing, in English or Chinese, and the question about the data that is left."""

import re
from dataclasses import dataclass

from tallyroom.engine.chart import ChartForm
from tallyroom.engine.language.detect import language_of


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_PICTURE = r"(?:chart|graph|plot|diagram)s?"
_BARS = "[柱条條][状狀形]?[图圖]"
# For each form: words that name it only beside "chart" or "as a", words that always do, and Chinese.
_FORMS: dict[ChartForm, tuple[str, str, str]] = {
    "stacked_bar": ("stacked(?: (?:bar|column))?", "stacked (?:bars|columns)", f"堆[叠积疊](?:{_BARS}|[图圖])"),
    "horizontal_bar": ("horizontal bar", "horizontal bars", f"(?:横向|水平|橫向){_BARS}"),
    "bar": ("(?:(?:grouped|clustered|vertical) )?(?:bar|column)", "barchart", f"(?:分组|簇状)?{_BARS}"),
    "line": ("(?:line|trend|time[ -]series)", "trend ?line", "(?:折[线線]|曲[线線]|[线線]形|趋势|走势)[图圖]"),
    "area": ("(?:stacked )?area", "areachart", "(?:堆[叠积])?面[积積][图圖]"),
    "pie": ("(?:pie|donut|doughnut)", "piechart", "(?:[饼餅][状狀形]?|扇形|环形|圆环)[图圖]"),
    "scatter": ("bubble", "scatter(?:gram)?", "散[点點][图圖]?"),
    "histogram": ("distribution", "histograms?", "直方[图圖]"),
    "box": ("box", "box[ -]and[ -]whiskers?", "[箱盒][线線形型须式]?[图圖]"),
    "heatmap": ("heat", "heat[ -]?maps?", "热[力度]?图|熱[力度]?圖"),
    "forecast": ("(?:forecast|fan)", "forecast band", "预测[图带]"),
    "figure": ("(?:(?:big|large)(?: single)? (?:number|figure)|kpi)", "kpi (?:card|tile)", "大数字|指标卡"),
}
_ENDING = r"(?= *(?:$|[,.;?!]|(?:to|for|of|on|about|showing|and|instead|please)\b))"
_BEFORE_BARE = (
    r"(?:as|using|use|show|draw|plot|me|return|not"
    r"|(?:it|that|this|them|switch|change)(?: (?:in|into|to|with))?)"
)
# "Show sales in a pie" names a chart, but "Who went to a bar?" and "Show the pears in a box" don't.
_AFTER_AN_ORDER = r"^(?:show|display|plot|draw|visuali[sz]e|compare) .* (?:in|with|by)(?= an? (?:pie|bar|line)[.,]?$)"


def _naming(bare: str, certain: str, chinese: str) -> re.Pattern[str]:
    """A bar, a line or a pie may also be what the data is about, so the bare word is not enough."""
    return _pattern(
        rf"(?<![a-z])(?:(?P<english>{certain}(?:[ -]?{_PICTURE})?|{bare}s?[ -]?{_PICTURE})"
        rf"|(?:{_BEFORE_BARE}|{_AFTER_AN_ORDER}) an? (?P<one>{bare}){_ENDING}"
        rf"|(?:as|it) (?P<many>{bare}s){_ENDING})(?![a-z])"
        rf"|(?P<chinese>{chinese})"
    )


_NAMES = {form: _naming(*names) for form, names in _FORMS.items()}
_ANY_CHART = _pattern(
    rf"\b(?:an?|as) (?P<english>chart|graph|visuali[sz]ation)\b{_ENDING}"
    r"|(?P<chinese>^(?:请|帮我)*(?:画一下|画出|绘制)(?!.*[图圖])"
    r"|(?:图表|[画作绘]图|可视化|(?<=[画做制][成出个张]|一[张个幅])图)(?=$|\W|[显展表]示|一下|[来看吧]|的?形式))"
)
_DRAW = _pattern(
    r"^(?:(?:please|now|can you|could you),? )*(?:visuali[sz]e|(?:plot|chart|graph|draw)"
    r"(?= (?:the|it|that|this|them|how|our|my|all|each|total|average|\w+ly)\b))"
)
_REFUSED = _pattern(r"(?:instead of|rather than|not|no|without|不要|不用|不是|别用|把)[ 用]?(?:an? |the )?$")

_MARK = "\ue000"
"""Stands for the chart's name while the words around it are taken away."""
_POLITE = (
    r"(?:(?:please|and|then|now|also|just|(?:can|could|would|will) you"
    r"|i(?: want|'d like| would like| need)(?: to)?),? )*"
)
_VERB = (
    r"(?:show|draw|plot|display|visuali[sz]e|return|give|create|make|generate|build|produce|present|render|use|see|put)"
)
_NAMED = rf"(?:(?:an?|the|one) )?(?:(?:simple|nice|quick|small) )?{_MARK}"
_SHOWING = (
    r"(?:(?:that|which|to) (?:show|list|display|compare|represent|illustrate|visuali[sz]e)s?"
    r"|(?:for )?(?:show|list|display|compar|represent|illustrat|find)ing|of|for|on|about|with)"
)
_OPENING = _pattern(
    rf"(?:^|(?<=[.?!;] )){_POLITE}(?:{_VERB}(?: me| us)? |(?:as|in|with|using) )?{_NAMED}(?: {_SHOWING}\b|[.:,])? *"
)
_CLOSING = _pattern(
    rf",? *\b{_POLITE}(?:{_VERB} (?:(?:it|them|this|that|these|the (?:results?|data)) )?)?"
    rf"(?:as|in|into|with|using|by|on|via) {_NAMED}(?:,? please)?"
)
_FIT = _pattern(
    r",? (?:with|and) an? (?:trend ?line|(?:fitted|regression|best[ -]fit) line|(?:line of best )?fit)\b"
    r"|并?[带加]上?(?:趋势|拟合|回归)线的?"
)
_CHINESE_DRAWING = _pattern(
    rf"(?:请|帮我|并|再|然后)*(?:使?用|以|通过)(?:一[张个幅])?{_MARK}(?:的?形式)?来?(?:显示|展示|表示|呈现|画出?|绘制)?(?:一下|出来)?"
    rf"|(?:请|帮我|并|再|然后)*(?:画|做|显示|展示|绘制|生成)[成为出]?(?:一?[张个幅])?{_MARK}[，,：:]?(?:显示|展示|表示|看看?)?"
    rf"|^(?:请|帮我|给我)*(?:画|绘制|做|生成|把|将)出?(?:一?[张个幅])?(?=.*{_MARK})|的?{_MARK}(?:显示|展示|一下)?"
)
_IS_A_SENTENCE = _pattern(
    r"(?:wh(?:at|ich|o|en|ere)|how|show|list|find|give|count|compare|return|tell|display|for (?:each|every|all))\b"
)

_UP = r"asc(?:ending)?|increasing|(?:from )?(?:low|small)(?:est)? to (?:high|large)(?:est)?|alphabetical(?:ly)?"
_DOWN = r"desc(?:ending)?|decreasing|(?:from )?(?:high|large)(?:est)? to (?:low|small)(?:est)?"
_DIRECTION = _pattern(rf"(?:\bin )?(?:\ban? )?\b(?:(?P<down>{_DOWN})|{_UP})\b(?: order)?")
_ORDERING = _pattern(
    rf"(?:(?:[,;.] |(?<=\?) | (?=and )){_POLITE}(?:(?:sort|order|rank|arrange)(?:ed)?|show|list|display)"
    rf"| (?:sorted|ordered|arranged)) (?P<clause>[^,;.?!{_MARK}]+?)(?:,? please)?[.?!]*$"
)
_PICKING = _pattern(r"\b(?:top|bottom|first|last|best|worst)\b")
_CHINESE_ORDERING = _pattern(
    r"[，,]?(?:并且?|然后|请)*(?:按照?)?(?:(?P<x>[x横]\s*(?:轴|坐标))|[y纵]\s*(?:轴|坐标))的?值?"
    r"(?:(?P<down>降序|从[高大]到[低小])|升序|从[低小]到[高大])?(?:排[序列])?"
)
_ALONG = _pattern(r"(?:x|horizontal)(?:[ -]?axis)?|names?|labels?|categor(?:y|ies)")
_HEIGHT = _pattern(r"(?:y|vertical)(?:[ -]?axis)?|bars?|slices?|values?|total(?: number)?|number|count")
_BINNING = _pattern(
    r",? *(?:and )?\b(?:bin(?:ned|ning)?|bucket(?:ed)?) (?:(?!by\b|into\b)(?P<what>[\w ]+?) )?(?:by"
    r"|into) (?:the |an? )?"
    r"(?P<unit>year|quarter|month|week|weekday|day|hour)s?(?: intervals?| bins?)?\b"
)
_SUMMED_UP = _pattern(
    r"\b(?:how many|number of|count|total|sum|average|mean|max\w*|min\w*)\b|数量|总|平均|多少|[个人次]数"
)
_TOLD_APART = _pattern(r"\b(?:distinct|different|unique)\b|不重复|去重")
_SPREAD = _pattern(
    r"Show (?:the )?(?:(?:distribution|spread) of )?(?P<what>.+?)(?: (?:by|per|across"
    r"|for each) (?P<group>[\w ]+?))?[.?]?"
)
_AGAINST = _pattern(r"Show (?P<y>[\w ]+?) (?:against|versus|vs\.?) (?P<x>.+?)[.?]?")
_ONLY_ABOUT_DRAWING = _pattern(
    r"\b(?:and|now|ok|please|can|could|you|i|want|show|draw|plot|chart|graph|visuali[sz]e|make|put|give|change|turn"
    r"|switch|use|try|me|it|that|this|them|those|the|same|data|results?|as|in|into|to|with|an?|instead|of|not|rather"
    r"|than|how|what|about)\b|这个|结果|显示|展示|表示|不要|可以|[请把将它用以换改成为画做一个张吧呢吗的看下]|\W"
)
_ADJUSTMENTS: dict[ChartForm, re.Pattern[str]] = {
    "stacked_bar": _pattern(
        r"(?:please )?(?:stack (?:it|them|the bars)|(?:make (?:it|them) )?stacked)\W*|(?:[改换]成)?堆[叠积](?:起来)?\W*"
    ),
    "horizontal_bar": _pattern(
        r"(?:please )?(?:(?:make|turn) (?:it|them|the bars) )?(?:horizontal|sideways)\W*|(?:[改换]成)?横(?:向|过来)\W*"
    ),
}


@dataclass(frozen=True)
class Drawing:
    """A question taken apart."""

    question: str
    """What it asks of the data."""
    wanted: bool = False
    """It asks for a chart, whether or not it says which."""
    form: ChartForm | None = None
    order: str = ""
    """What the rows are to be sorted by: the axis "x" or "y", or the person's words for a column that is shown."""
    descending: bool = False

    @property
    def wants_single_values(self) -> bool:
        """The chart shows how values are spread, and nothing asks for them to be totalled or told apart first."""
        summed_up = _SUMMED_UP.search(self.question) or _TOLD_APART.search(self.question)
        return self.form in ("histogram", "box", "scatter") and not summed_up


def chart_named_in(text: str) -> ChartForm | None:
    """The last one, since a follow-up is appended to the question that it changes."""
    text = _FIT.sub("", text) if _NAMES["scatter"].search(text) else text
    for form, adjustment in _ADJUSTMENTS.items():
        if adjustment.fullmatch(text):
            return form
    named = [form for start, _, form in _names_in(text) if form and not _REFUSED.search(text[:start])]
    return named[-1] if named else None


def wants_a_chart(text: str) -> bool:
    unnamed = any(not _REFUSED.search(text[:start]) for start, _, _ in _names_in(text))
    return bool(unnamed or chart_named_in(text) or _DRAW.match(text))


def asks_only_for_a_chart(text: str) -> bool:
    """True of "Show that as a pie chart", which needs the last result and no new query."""
    if any(adjustment.fullmatch(text) for adjustment in _ADJUSTMENTS.values()):
        return True
    return wants_a_chart(text) and not _ONLY_ABOUT_DRAWING.sub("", _marked(_FIT.sub("", text)))


def drawing_in(text: str) -> Drawing:
    """A question that says nothing of charts or axes comes back as it is."""
    wanted, form = wants_a_chart(text), chart_named_in(text)
    rest = _marked(_FIT.sub("", text) if form == "scatter" else text) if wanted else text
    rest, order, descending = _without_ordering(rest, wanted)
    if wanted:
        rest = _BINNING.sub(lambda m: f" for each {m['unit']}" + (f" of {m['what']}" if m["what"] else ""), rest)
        if language_of(text) == "en":
            rest = _OPENING.sub(lambda m: "" if _IS_A_SENTENCE.match(m.string, m.end()) else "Show ", rest)
        rest = _DRAW.sub("Show", _CHINESE_DRAWING.sub("", _CLOSING.sub("", rest)))
        rest = _as_rows(re.sub(r"(?<=[.?!])[.,?]+|[，,]+(?=[。？]|$)|^[，,：: ]+", "", " ".join(rest.split())), form)
    if rest != text:
        rest = rest[:1].upper() + rest[1:]
    wanted = wanted or bool(order)
    return Drawing(rest if _ONLY_ABOUT_DRAWING.sub("", rest) else text, wanted, form, order, descending)


def _names_in(text: str) -> list[tuple[int, int, ChartForm | None]]:
    """In order. Of names that overlap, as "stacked bar chart" and "bar chart" do, the first to start is kept."""
    patterns: list[tuple[ChartForm | None, re.Pattern[str]]] = [*_NAMES.items(), (None, _ANY_CHART)]
    found = [(*m.span(m.lastgroup or 0), form) for form, pattern in patterns for m in pattern.finditer(text)]
    kept: list[tuple[int, int, ChartForm | None]] = []
    for name in sorted(found, key=lambda name: (name[0], -name[1])):
        if not kept or name[0] >= kept[-1][1]:
            kept.append(name)
    return kept


def _marked(text: str) -> str:
    for start, end, _ in reversed(_names_in(text)):
        text = text[:start] + _MARK + text[end:]
    return text


def _without_ordering(text: str, about_a_chart: bool) -> tuple[str, str, bool]:
    """An order by an axis, or by something that is shown anyway, is taken out. Any other is left for the query."""
    if (found := _CHINESE_ORDERING.search(text)) and re.search("[序列到]", found[0]):
        return text.replace(found[0], ""), "x" if found["x"] else "y", bool(found["down"])
    found = _ORDERING.search(text)
    if not found or not found.start():
        return text, "", False
    direction = _DIRECTION.search(found["clause"])
    target = " ".join(re.sub(r"(?i)\b(?:by|the|it|them)\b", "", _DIRECTION.sub("", found["clause"])).split())
    rest, descending = text[: found.start()], bool(direction and direction["down"])
    rest += "" if rest[-1] in ".?!" else "."
    is_ordering = direction or not re.search(r"(?i)\b(?:show|list|display)\b", found[0])
    names_an_axis = re.fullmatch(r"(?i)(?:[xy]|vertical|horizontal)[ -]?axis", target) or "by the bars" in found[0]
    # In "the top five, ranked by count" the order decides which rows there are.
    if is_ordering and (names_an_axis or (about_a_chart and not _PICKING.search(rest))):
        if _ALONG.fullmatch(target):
            return rest, "x", descending
        if _HEIGHT.fullmatch(target):
            return rest, "y", descending or not direction
        if direction and (words := _starts(target)) and words <= _starts(rest) | {"numb"}:
            return rest, "y" if _SUMMED_UP.match(target.lower()) else target, descending
    if about_a_chart and direction and target:
        return f"{rest} Sort by {target} in {'descending' if descending else 'ascending'} order.", "", False
    return text, "", False


def _starts(text: str) -> set[str]:
    """Enough of each word to tell it by, whatever its ending."""
    return {word.removesuffix("s")[:4] for word in re.findall(r"[a-z]+", text.lower())} - {"of"}


def _as_rows(text: str, form: ChartForm | None) -> str:
    """A histogram, a box and a scatter are drawn from the values themselves, where "by region" would total them."""
    if form == "scatter" and (pair := _AGAINST.fullmatch(text)):
        return (
            f"List {pair['x']} and {pair['y']}." if len(pair["x"].split()) < 3 else f"List {pair['y']} and {pair['x']}."
        )
    if form not in ("histogram", "box") or _SUMMED_UP.search(text):
        return text
    if spread := _SPREAD.fullmatch(text):
        return f"List all {spread['group']} and {spread['what']}." if spread["group"] else f"List all {spread['what']}."
    if spread := re.fullmatch(
        r"(?:(?:各个?|每个|不同|按)(?P<group>\w+?)的)?(?P<what>[\u3400-\u9fff]\w*?)的?(?:分布)?。?", text
    ):
        return f"列出所有{spread['group']}和{spread['what']}" if spread["group"] else f"列出所有{spread['what']}"
    return text
