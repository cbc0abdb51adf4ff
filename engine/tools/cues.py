"""The words by which people ask for each tool, in English and Chinese."""

import re
from typing import NamedTuple

from tallyroom.engine.sql.link.question import Span, overlap

KEYWORD, HINT = 0.9, 0.6


def pattern(english: str, chinese: str = "") -> re.Pattern[str]:
    """Whole words in English. `\\b` would not do, since Chinese runs straight on into them."""
    return re.compile(rf"(?<![a-z])(?:{english})(?![a-z])" + f"|{chinese}" * bool(chinese), re.IGNORECASE)


class Cue(NamedTuple):
    tool: str
    strength: float
    """A KEYWORD forces its tool. After a HINT the model chooses, and may choose none."""
    span: Span


_UP = r"ris(?:e|es|en|ing)|rose|increas\w+|grow(?:s|n|ing)?|grew|jump\w*|spik\w+|surg\w+|climb\w*|improv\w+"
_DOWN = r"f[ae]ll(?:s|en|ing)?|drop\w*|declin\w+|decreas\w+|dip\w*|shr[aiu]nk\w*|slump\w*|plung\w+|worsen\w*"
_MOVED = rf"{_UP}|{_DOWN}|chang\w+|up|down|higher|lower|more|fewer|less|better|worse|differen\w+|gap|growth|low|high"
_MOVED_ZH = (
    "上[升涨]|增[长加]|提[高升]|下[降跌滑]|减少|降低|变[化动差好多少]|[涨跌降]"
    "|比.{1,14}[高低多少]|差[异距]|这么[高低多少]"
)
_UNIT = "day|week|month|quarter|year|period"
_ASKS = r"(?:^|(?<=[,.;] ))(?:is|are|was|were|do|does|did|has|have)"
# To an accountant a variance is the gap between two figures, which a query gives.
_VARIANCE = (
    r"(?<!budget )variance(?! between .* and "
    r"|.*\b(?:against|versus|vs\.?|to|from) (?:the )?(?:budget|plan|forecast|target|actual))"
)
_THAN_THE_REST = r"(?:than|from|versus|vs|compared \w+) (?:(?:at|in|for|on) )?(?:the )?(?:others?|rest|elsewhere)"
THE_REST = pattern(_THAN_THE_REST, "[比和与跟](?:别的|其[他它余])")
FUTURE = pattern(
    rf"(?:next|coming|upcoming|following) (?:\w+ )?(?:{_UNIT})s?|future|ahead|tomorrow",
    "未来|今后|接下来|明[年天]|下一?个?(?:月|季度?|周|星期|年)",
)

_WORDS: dict[str, tuple[re.Pattern[str], re.Pattern[str]]] = {
    "explain_change": (
        pattern(
            r"(?:why|what(?:'s| is| was| lies)? behind|what (?:has )?(?:drove|driven|caused|explains?"
            r"|led to|accounts for"
            rf"|contributed(?: most)? to|is driving|is causing)|reasons? (?:for|behind)|explain)(?=.*\b(?:{_MOVED})\b)"
            r"|root cause|variance analysis|(?<=and )why(?=\W*$)",
            f"(?:为什么|为何|为啥|怎么会|什么导致|什么造成)(?=.*(?:{_MOVED_ZH}))"
            "|(?<=[升涨长加高降跌滑少低化动差多异距了])(?<!最[高低多少长差])[的，]?(?:主要)?(?:是什么)?原因"
            "|归因|(?<=了[，,])(?:是)?为什么",
        ),
        pattern(r"what happened (?:to|with)|what changed|drivers? of the", "怎么回事|发生了什么"),
    ),
    "logistic_regression": (
        pattern(r"logistic(?: regression)?|logit|odds ratios?", "逻辑(?:斯[蒂谛])?回归|对数几率"),
        pattern(
            r"odds|(?:chances?|probability|likelihood|risk) (?:of|that)|(?:more|less) likely",
            "概率|可能性|几率|[更越]容易",
        ),
    ),
    "regression": (
        pattern(
            r"regress(?:ions?|ed)?|linear (?:model|fit)|least squares|ols|controlling for|adjusting for|elasticity"
            r"|fit an? (?:\w+ )?(?:line|model|curve|polynomial)|(?:each|every|per|an|one) (?:extra|additional)",
            "回归|拟合|线性模型|最小二乘|每(?:增加|多|提高|上升|减少|少)",
        ),
        pattern(
            r"effects?|affect(?:s|ed)?|impacts?|influences?|depends? on|dependent on|drives?|determines?|explains?"
            r"|predictors?|factors",
            "影响|取决于|决定|因素|解释",
        ),
    ),
    "forecast": (
        pattern(r"forecast(?:s|ed|ing)?|predict(?:s|ed|ions?)?|extrapolat\w+|projections?", "预测|外推"),
        pattern(
            r"will|going to|expect(?:ed)?|project(?:ed)?|estimate|outlook|anticipate|likely",
            "预[计估期]|估[计算]|展望|将会?|会[有是花卖赚]|能达到|大[概约]|要花",
        ),
    ),
    "moving_average": (
        pattern(
            r"(?:moving|rolling|trailing|sliding)(?: [\w-]+){0,2}? (?:averages?|means?|avg)|running (?:average|mean)"
            r"|smooth(?:ed|ing)?(?: out)?",
            "(?:移动|滑动|滚动)(?:平均值?|均值)|均线|平滑",
        ),
        pattern(r"even out|iron out|without the noise"),
    ),
    "compare_groups": (
        pattern(
            r"t[- ]?tests?|anova|analysis of variance|chi[- ]?squared?|mann[- ]whitney|wilcoxon|kruskal(?:[- ]wallis)?"
            r"|welch|statistically|significan(?:t|tly|ce)|p[- ]values?|(?:just|by|to|only) (?:chance|noise|luck)"
            r"|hypothesis test|a/b test",
            "显著|t ?检验|方差分析|卡方|秩和|曼.?惠特尼|假设检验|统计学?(?:意义|差异)|偶然",
        ),
        pattern(
            r"differs?|var(?:y|ies) (?:by|between|across|among|with)|(?:a|any|real) difference|really|independent"
            rf"|{_ASKS}(?= .* different (?:between|across|from|among|for|in)\b| .*{_THAN_THE_REST})",
            "有(?:没有|无)?(?:明显的?)?(?:差[异别]|区别|不同)|是否(?:不同|独立|一样|相同)|真的比|差[异别]大[吗不]"
            "|(?:是不是|是否)(?=.*比(?:别的|其[他它余]))|比(?=(?:别的|其[他它余]).*吗)",
        ),
    ),
    "outliers": (
        pattern(
            r"outliers?|anomal\w+|unusual(?:ly)?|abnormal(?:ly)?|suspicious(?:ly)?|out of the ordinary|atypical",
            "异常[值点]?|离群[值点]?|反常|不正常|极端值|可疑",
        ),
        pattern(
            r"odd|strange(?:ly)?|weird|extreme|stands? out|out of line|looks? (?:wrong|off)",
            "奇怪|离谱|不对劲|特别[大小高低]",
        ),
    ),
    "correlation": (
        pattern(
            r"correlat\w+|pearson|spearman|move together", "相关(?:性|系数|程度|分析)|[正负]相关|皮尔[逊森]|斯皮尔曼"
        ),
        pattern(
            r"relat(?:ed|es?|ion|ionship)|link(?:ed)?|associat(?:ed|ion)|connect(?:ed|ion)|go(?:es)? (?:together|with)"
            rf"|tends? to|tied to|{_ASKS}(?!.* (?:than|or) )(?= .*\b(?:\w{{3,}}er|more|less|{_UP}|{_DOWN})\b.*"
            r"\b(?:when|with|as|\w{3,}er|more|less)\b)",
            "相关|关系|关联|有关|联系|越(?=.{1,12}越)|随着?(?=.{1,12}而)",
        ),
    ),
    "growth": (
        pattern(
            rf"growth|(?:{_UNIT})[- ](?:on|over|to)[- ](?:{_UNIT})|yoy|qoq|(?-i:MoM|WoW)|rate of change"
            rf"|how (?:fast|quickly)(?=.*\b(?:{_UP}|{_DOWN})\b)",
            "同比|环比|增长率|增[速幅]|涨跌?幅|变化率",
        ),
        pattern(
            r"(?:percent(?:age)?|%) (?:change|increase|decrease)|(?:how much|what percent(?:age)?)(?= (?:did|has"
            rf"|have) .*\b(?:{_UP}|{_DOWN}|changed?)\b)"
            rf"|(?:than|from|on|with|to|versus|vs) the (?:previous|prior) (?:{_UNIT})",
            "(?:增长|增加|下降|减少|涨|跌)了(?:多少|百分之)|[比较]上一?个?(?:月|季度?|周|年|期)",
        ),
    ),
    "trend": (
        pattern(
            r"trend(?:s|ing)?|seasonal(?:ity|ly)?|cyclical|(?:up|upwards?) or down(?:wards?)?|(?:rising"
            r"|growing|increasing)"
            r" or (?:falling|shrinking|decreasing|declining)",
            "趋势|走势|季节性?|周期性|淡旺季|[淡旺]季|(?:上[升涨]|增[长加])还是(?:下[降跌]|减少)",
        ),
        pattern(
            rf"{_ASKS}(?= .*\b(?:(?:{_UP}|{_DOWN})(?<=ing)|(?:going|getting|becoming) \w+|over (?:time|the years))\b)"
            r"|long[- ](?:run|term)|time of (?:the )?year",
            "越来越|逐[年月渐]|在(?:上[升涨]|增[长加]|下[降滑]|减少)|长期",
        ),
    ),
    "share": (
        pattern(
            r"pareto|80[/-]20|abc analysis|concentrat(?:ed|ion)|(?:make|makes|made|accounts?|bring|brings|generates?"
            r"|contributes?)(?: up| for| in)?(?= (?:\d+ ?(?:%|percent)|most of|the bulk|the majority|half of))",
            "帕累托|二八|集中度|集中在|(?:贡献|占)了?(?=\\d+%|百分之|[一二三四五六七八九]成|大部分|大头|一半)",
        ),
        pattern(r"shares?(?= of| by| for| per)|contributions?", "占比|份额|比重|贡献|主要(?=[花用]在|来自)"),
    ),
    "summary": (
        pattern(
            rf"standard deviations?|std ?dev|stdev|{_VARIANCE}|quartiles?|percentiles?|quantiles?|interquartile|iqr"
            r"|(?:descriptive|summary) stat(?:istic)?s|five[- ]number|spread out|dispersion|variability",
            "标准差|方差|分位数?|四分位|百分位|描述性?统计|统计摘要|离散程度",
        ),
        pattern(
            r"distribut(?:ion|ed)|spread|describe|summari[sz]e|summary|stat(?:istic)?s|how (?:variable|consistent)",
            "分布|概况|波动|统计量",
        ),
    ),
    "python": (
        pattern(
            r"(?:in|with|using|use) python|(?:write|run) (?:some |a )?(?:code|script|program)|gini|skewness|kurtosis"
            r"|(?:geometric|harmonic|trimmed) mean|monte carlo|bootstrap|drawdown|herfindahl|npv|irr",
            "用 ?python|写(?:一?[段个])?(?:代码|程序|脚本)|基尼|偏度|峰度|(?:几何|调和)平均|蒙特卡[洛罗]"
            "|回撤|净现值|内部收益率",
        ),
        pattern(r"simulat\w+|entropy", "模拟"),
    ),
}


def cues_in(text: str) -> list[Cue]:
    """Of two that overlap, as "variance" and "analysis of variance" do, the stronger or else the longer is kept."""
    found = [
        Cue(tool, strength, match.span())
        for tool, patterns in _WORDS.items()
        for strength, words in zip((KEYWORD, HINT), patterns, strict=True)
        for match in words.finditer(text)
    ]

    def weight(cue: Cue) -> tuple[float, int]:
        return cue.strength, cue.span[1] - cue.span[0]

    return [cue for cue in found if not any(overlap(cue.span, o.span) and weight(o) > weight(cue) for o in found)]
