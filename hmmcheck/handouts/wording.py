"""The English by which a handout says what its numbers and paths are. Without it, only formulas and labels tell."""

from __future__ import annotations

import re

TABLES = {
    "initial": r"initial|\\pi|π|prior|start(?:ing)? (?:prob|dist)",
    "transition": r"transition",
    "emission": r"emission|observation (?:prob|like|model)|output prob",
    "final": r"stop(?:ping)? prob",
    "alpha": r"forward|alpha|α",
    "beta": r"backward|beta|β",
    "scaled_beta": r"(?:scaled|normali[sz]ed) (?:backward|beta|\\beta|β)",
    "posterior": r"posterior|marginal|smooth(?:ed|ing)|gamma|γ",
    "filtered": r"filter|(?:scaled|normali[sz]ed) (?:forward|alpha|\\alpha|α)",
    "predicted": r"predict",
    "xi": r"\\xi|ξ|pairwise",
    "omega": r"viterbi|omega|ω|delta|δ",
    "backpointer": r"back.?pointer|back.?trac|\\psi|ψ|predecessor|\bb(?:p|ack)\b|\bpointer",
    "mbr": r"\bmbr\b",
    "joint": r"joint",
    "conditional": r"conditional",
}
"""The words that speak of each table."""

BAUM_WELCH = re.compile(r"(?i)baum|re-?estimat|(?-i:\bEM\b|\b[EM][- ]step)|expectation.maximi")
MBR = re.compile(r"(?i)\bMBR|bayes.risk|posterior.decod|marginal|individually|position.?wise|highest posterior")
GREEDY = re.compile(r"(?i)greed")
_VITERBI = r"viterbi|back.?(?:trac|point)|(?:trac|follow)\w* (?:\w+ )?back|\bpath\s*[=|]"
PATH_CUES = {
    "greedy_path": GREEDY,
    "mbr_path": MBR,
    "path": re.compile(
        rf"(?i){_VITERBI}|\bbest\b|most.(?:likely|probable)|likeliest|optimal|\bMAP\b|highest|decod|answer|arg\s*\\?max"
        r"|final (?:tag|path|seq|state)|\bpath:|\\\^\s*[yqsz]|[yqsz](?:_\S+)?\s*\^\s*\{?\s*(?:\*|\\ast|\\star)"
    ),
}
PREDICTION = re.compile(
    r"(?:MBR|Bayes risk)[^.?]{0,60}?(?:[YyqQ]_\{?|time |position |t\s*=\s*)(?P<time>\d{1,6})\}?\s+is\s+"
    r"(?:(?:hidden )?state\s+|tag\s+)?(?P<state>\w+)(?=\s*(?:[.,;]|$))"
)

_OBSERVED = r"(?:the|this|our) (?:\w+ ){0,2}(?:observations?|sentence|data|words|(?<!state )(?<!tag )sequence)"
_OBSERVED += r"(?: (?:under|given) (?:the|this|our) (?:model|HMM))?"
_NUMBERS = {
    "likelihood": rf"likelihood(?: of {_OBSERVED})?|total probability"
    rf"|(?:total )?probability of (?:observing |seeing )?{_OBSERVED}",
    "path_probability": r"(?:(?:best|viterbi)[ -])?path(?:'s)? (?:probability|score)"
    r"|(?:probability|score) of the (?:best|most \w+|viterbi) (?:\w+ )?(?:path|sequence|tagging)",
}
NUMBERS = {
    table: re.compile(rf"(?i)(?:^|\b(?:the|a|so|and|its) )(?P<log>log.)?(?:{phrase})(?: of)?$")
    for table, phrase in _NUMBERS.items()
}
"""The phrases that name a number, as in "the likelihood of the sentence is 0.03"."""
MEASURE = re.compile(r"(?i)probability|score")
OF_THAT_PATH = re.compile(
    r"(?i)(?:\\rangle|\W)*(?:(?:with|has|having|whose|which|and|its|it|an?|the|joint|total|overall)\s+)*"
    r"(?P<log>log.)?(?:probability|score)(?:\s+of(?:\s+(?:this|that)\s+(?:\w+\s+)?(?:path|sequence|tagging))?)?\s*"
)
ASKING = r"(?i:\b(?:what is|compute|calculate|find|give|evaluate)(?: the value of)?)"
ANSWERING = r"(?i:\W|\d+ (?:points?|marks?|pts?)|solution|answer|ans)*"
POINTER = r"(?:from|via|←|\\leftarrow|\\gets|(?:with )?back.?pointer(?: to| is)?|bp?)\s*[:=]?"
"""What brings in the state that a Viterbi score came from."""
FILLER = re.compile(
    r"(?i)an?|also|and|at|being|finally|for|hence|in|is|its|log|now|of|on|p|so|t|the|then|therefore|thus"
    r"|probabilit(?:y|ies)|(?:day|position|score|state|step|tag|time|value|variable)s?"
)
"""The words that a description of some cells can hold without changing which they are."""
ROUGHLY = r"(?:(?:about|approximately|roughly|around|just|only|exactly|therefore|thus|then|equal\s+to|≈)\s*)*"
PROBABILITY = re.compile(r"(?i)probabilit|likelihood|posterior|\\(?:alpha|beta|gamma|delta|omega)|[αβγδω]|\bP\(")
MARKS = re.compile(r"(?i)\b(?:points?|marks?|pts|credit)\b")
CROSS_REFERENCE = re.compile(r"(?i)(?:section|table|figure|equation|problem|question|version|chapter|slide)\W*$")

_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<![.\d]\.)[.?!](?=\s|$)")
_CLAUSE_END = re.compile(r"[;:]|\b(?:so|but|thus|hence|while)\b")
_SUPPOSING = re.compile(
    r"(?i)\b(?:what if|instead(?! of)|were|would|wrongly|incorrect\w*|mistak\w+|changed?|students?|(?:if|whether)\s*$"
    r"|now (?:suppose|assume)|(?:suppose|assume) now|without (?:\w+ )?(?:smooth|pseudo|laplace)\w*|unsmoothed)"
)
_QUESTIONING = re.compile(r"(?i)true (?:or|/) ?false|^\W*(?:is|does)\b")
_PART_OF_A_SUBJECT = re.compile(
    r"(?i)(?:[^\d,\s]\s+and|\b(?:to|by|over|plus|minus|times|in|than|between)"
    r"|(?<=\w)(?<!value)(?<!probability)(?<!estimate) (?:of|for))\s*$"
)
_COMPARING = re.compile(r"\s*(?:times|larger|smaller|higher|lower|greater|less|more|above|below|off)\b")
_GOING_ON = re.compile(r"\s*(?:(?:,|,?\s*and)\s+\d*\.?\d|,\s*then\b)")
_NOT_THE_BEST = re.compile(
    r"(?i)\b(?:second|2nd|third|runner|next.(?:best|most)|worst|least|wrong|incorrect|mistak|would)"
)
_QUALIFIED = re.compile(r"(?:\\rangle|[^\w,])*(?:is not|isn't|if\b)")
_CONTRAST = re.compile(r"(?i)\b(?:not|instead|rather|than|compar\w+|versus|vs|unlike|beat\w*|whereas|ahead)\b|n't")
_AN_EXAMPLE = re.compile(
    r"(?i)\b(?:consider|e\.g|example|instance|if|suppose|(?:an)?other|alternative|gold|true|training|such as|possible"
    r"|probability|score|given|tagged)\b|\d"
)
_OF_A_PATH = re.compile(r"(?i)path|sequence|tagging|likel|probable|best|optimal|answer|(?:[=<⟨]|\\langle)\W*$")
_BEFORE_A_SET = re.compile(r"(?i)(?:(?<!likely )(?<!probable )(?<!best )\b(?:states|tags|labels|over|among)|\\\{)\W*$")
_BACKWARDS = re.compile(r"(?i)back.?trac|backwards|revers")
BEFORE_A_PATH = re.compile(
    r"(?i)(?:path|(?:state|tag|likely|probable|best) sequence|\\\^\s*[yqsz]|[yqsz]\s*\^\S+)"
    r"(?:\s(?:is|therefore|thus)\b|\\langle|[\s=:(\[<⟨])*$"
)
_CONCLUDING = re.compile(r"(?i)\b(?:so|thus|hence|therefore|gives?|giving|get|obtain|yields?|result|is|are)\b")


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def sentence_before(text: str, end: int) -> str:
    return sentences(text[max(0, end - 400) : end])[-1]


def has_words(text: str) -> bool:
    return bool(re.search(r"[A-Za-z]{2}", re.sub(r"\\[a-z]+(?:\{matrix\})?", "", text)))


def doubt_about(before: str, after: str = "", is_in_words: bool = False) -> str:
    """Why the sentence around a statement may keep it from being a plain claim."""
    if _SUPPOSING.search(_CLAUSE_END.split(before)[-1]) or _QUESTIONING.search(before):
        return "The sentence may only suppose this."
    is_listed = (is_in_words or re.search(r"\)\s*,\s*$", before)) and _GOING_ON.match(after)
    if is_listed or (is_in_words and (_PART_OF_A_SUBJECT.search(before) or _COMPARING.match(after))):
        return "The sentence may be about more than this."
    return ""


def claims_a_decoding(words: str) -> bool:
    """Whether some words present tags as those that a decoder chose."""
    return bool(_kind_of_path(words)) and not re.search(
        r"(?i)gold|true|actual|training|given|example|prev|from|best state", words
    )


def lists_the_states(before: str) -> bool:
    """Whether all of the states, in their declared order, are only being listed."""
    return bool(_BEFORE_A_SET.search(before) or not _OF_A_PATH.search(re.split(r"[.;]\s", before)[-1]))


def may_run_backwards(before: str) -> bool:
    """Whether some states may be in the order in which the backtrace visits them."""
    return bool(re.search(r"(?i)in reverse", before) or (_BACKWARDS.search(before) and not _OF_A_PATH.search(before)))


def paths_meant(before: str, path: str, after: str, surroundings: str) -> list[str]:
    """The kinds of best path that a sentence could be claiming a path to be, the likeliest first."""
    clause = _CLAUSE_END.split(before)[-1]
    predicate = re.split(r",\s|;|\b(?:but|while|and)\b", after)[0] if re.match(r"\W*(?:is|as|has)\b", after) else ""
    named, around = _kind_of_path(before) or _kind_of_path(predicate), _kind_of_path(surroundings)
    since_cue = PATH_CUES[named].split(clause)[-1] if named else clause
    if _NOT_THE_BEST.search(clause + predicate) or _CONTRAST.search(since_cue) or _QUALIFIED.match(after):
        return []
    if named:  # under a heading about greedy decoding, "the answer" may be the greedy path
        is_plain = named != "path" or re.search(_VITERBI, before, re.I)
        return [named] if is_plain else list(dict.fromkeys([named, around or named]))
    is_set_off = re.search(r"(?:<|⟨|\\langle)\s*$", before) or path.upper().startswith("START")
    is_claimed = _CONCLUDING.search(before) or is_set_off
    return [around or "path"] if is_claimed and not _AN_EXAMPLE.search(before + after) else []


def _kind_of_path(words: str) -> str | None:
    """By the last clause that speaks of one. "The best path by greedy decoding" is the greedy one."""
    clauses = reversed(re.split(r"[.;]\s|\bbut\b|\bwhile\b|\bwhereas\b", words))
    return next((table for clause in clauses for table, cue in PATH_CUES.items() if cue.search(clause)), None)
