"""Levels that have an order of meaning."""

import re
from collections.abc import Sequence
from functools import lru_cache

from seedesk.importing.text.spelling import bare

# Each scale runs from lowest to highest; words between two bars stand for one level.
_SCALES = (
    (
        "none no keine kein aucun aucune ninguno ninguna nessuno nessuna nenhum geen"
        "|xl extralow extremelylow lowest trivial minimal negligible"
        "|vl verylow vlow verysimple veryeasy sehrniedrig sehrgering sehreinfach tresfaible tresbas "
        "tresbasse tressimple muybajo muybaja moltobasso moltobassa muitobaixo muitobaixa zeerlaag"
        "|l lo low simple easy minor little niedrig gering einfach leicht faible bas basse facile bajo "
        "baja facil sencillo basso bassa semplice baixo baixa simples laag eenvoudig lag lav niski niska "
        "niskie nizka matala низкая низкий"
        "|lowmedium mediumlow belowaverage"
        "|n m nom nominal med mid medium middle moderate average avg normal standard some mittel "
        "durchschnittlich moyen moyenne modere moderee normale medio media moderado moderada gemiddeld "
        "midden normaal medel middel middels sredni srednia srednie stredni средняя средний"
        "|mediumhigh highmedium aboveaverage"
        "|h hi high complex hard difficult major significant hoch komplex schwer schwierig eleve elevee "
        "haut haute fort forte complexe difficile alto alta complejo compleja dificil complesso complessa"
        " complexo complexa hoog moeilijk hog hoj hoy wysoki wysoka wysokie vysoka korkea высокая высокий"
        "|vh veryhigh vhigh verycomplex veryhard verydifficult severe urgent sehrhoch sehrkomplex "
        "sehrschwer treseleve treselevee treshaut treshaute tresfort tresforte trescomplexe muyalto "
        "muyalta moltoalto moltoalta muitoalto muitoalta zeerhoog"
        "|xh eh extrahigh xhigh extremelyhigh extreme highest critical kritisch extrem extrahoch critique"
        " critico critica kritiek"
        "|blocker immediate"
    ),
    (
        "xxxs 3xs"
        "|xxs 2xs"
        "|xs extrasmall xsmall verysmall tiny sehrklein trespetit muypequeno"
        "|s sm small klein petit petite pequeno pequena piccolo piccola liten maly"
        "|m md med medium mid average mittel moyen moyenne mediano mediana medio media middel gemiddeld "
        "sredni"
        "|l lg large big gross grand grande groot stor duzy"
        "|xl extralarge xlarge verylarge sehrgross tresgrand muygrande"
        "|xxl 2xl huge"
        "|xxxl 3xl"
    ),
    (
        "none"
        "|trainee intern novice"
        "|junior jr beginner inexperienced basic anfanger debutant"
        "|mid midlevel medior intermediate regular mixed medium some fortgeschritten confirme intermedio "
        "pleno"
        "|senior sr experienced advanced erfahren experimente avanzado"
        "|expert lead experte experto"
        "|principal"
    ),
    (
        "verypoor verybad"
        "|poor bad weak schlecht mauvais malo"
        "|fair"
        "|average ok adequate mittel moyen regular"
        "|good strong gut bon bueno buono"
        "|verygood sehrgut tresbon"
        "|excellent outstanding"
    ),
    "never|rarely seldom|sometimes occasionally|often frequently|always",
    "none no|partial partly partially some|full fully complete yes",
    "stronglydisagree|disagree|neutral|agree|stronglyagree",
)
_RANKS = [
    {word: rank for rank, words in enumerate(scale.split("|")) for word in bare(words).split()}
    for scale in _SCALES
]
TICKS = ("x", "✓", "✔", "√", "☑")
UNTICKED = "not ticked"
"""The level of the blanks in a column of ticks."""
_YES = "yes y true 1 ja j oui si sim wahr vrai verdadero"
_NO = "no n false 0 nein non nao nee nej falsch faux falso"
_ANSWERS = dict.fromkeys((*TICKS, *_YES.split()), True) | dict.fromkeys((UNTICKED, *_NO.split()), False)
_NUMBERED = re.compile(
    r"(?:(?P<under><=?|≤|under|up to|less than)|(?P<over>>=?|≥|over|more than)|p|level|tier|cmmi?)? ?"
    r"(?P<number>[0-9]{1,7})(?P<rest>$|\+.*| ?[-–=:.()] ?.*| \D.*)"
)


def in_order(levels: Sequence[str]) -> list[str] | None:
    """From lowest to highest, if all are on one scale: Low and High, or `1 - Low` and `6-10`."""
    ranks = ranks_of(levels)
    if not ranks or len(set(ranks.values())) < 2 or {_key(level) for level in levels} == {"no", "yes"}:
        return None
    return sorted(levels, key=ranks.__getitem__)


def ranks_of(levels: Sequence[str]) -> dict[str, float] | None:
    """Two spellings of one level, such as `vh` and Very High, have the same rank."""
    for scale in _RANKS:
        if all(_key(level) in scale for level in levels):
            return {level: scale[_key(level)] for level in levels}
    numbered = {level: match for level in levels if (match := _NUMBERED.fullmatch(bare(level)))}
    if len(numbered) < len(levels) or all(level.isdecimal() for level in levels):
        return None
    ranks = {
        level: int(match["number"]) - 0.5 * bool(match["under"]) + 0.5 * bool(match["over"])
        for level, match in numbered.items()
    }
    # `1 - Web`, `2 - Mobile` are numbered, but no scale.
    words = [match["rest"].strip(" -–=:.()") for match in numbered.values()]
    labelled = all(word[:1].isalpha() for word in words) and len(set(words)) > 1
    if labelled and not any(_key(word) in scale for word in words for scale in _RANKS):
        return None
    return ranks if len(set(ranks.values())) == len(ranks) else None


def answer(level: str) -> bool | None:
    """Of a level that says yes or no."""
    return _ANSWERS.get(bare(level))


def rating_words(levels: Sequence[str]) -> list[str]:
    """Those on the scale that most of them are on."""
    return max(([level for level in levels if _key(level) in scale] for scale in _RANKS), key=len)


@lru_cache(maxsize=4096)
def _key(level: str) -> str:
    return re.sub(r"[\W_]+", "", bare(level))
