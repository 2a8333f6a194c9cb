"""The picture of each row of the menu and of the lobby. Lower-case letters are a ghost."""

from tetris_tui.ui.drawing.marks import OUTLINE
from tetris_tui.ui.drawing.still_wells import StillWell

_RACE = StillWell.drawn(
    "SS........ LSTJJJLLL. LTTZZJLOOi LLTZZZJOOi OOZZSSJJJi OOZSSIIIIi",
)
_ATTACKER = StillWell.drawn(
    ".........I ..ZZ.....I tttZZLJJJI LtTLLLSSJI .GGGGGGGGG .GGGGGGGGG",
)
_DEFENDER = StillWell.drawn(
    ".OOS.JJ... .OOSSJJJ.. IIIISJJ... SZZTTTJL.T .GGGGGGGGG .GGGGGGGGG GGGGGGGG.G GGGGGGGG.G",
    incoming=4,
)
_PODIUM = StillWell.drawn(
    "....OO.... ....OO.... ...OOOO... ...OOOO... IIIOOOO... IIIOOOO... IIIOOOOLLL IIIOOOOLLL"
)
_RISING_BARS = StillWell.drawn(
    ".........T .........T ......I..T .....SI.JT .....SIJJT ..L.OSIJJT ..LOOSIJJT .ZLOOSIJJT"
    " ZZLOOSIJJT"
)
_PIECES = StillWell.drawn(
    ".T....OO.. TTT...OO.. .......... ..SS...ZZ. .SS.....ZZ .......... J.....L... JJJ.LLL..."
    " .......... ...IIII..."
)
_WIDEST_CUSTOM = StillWell.drawn(
    "...........T.......I .....OO...TTT.SS...I ttt.JOOZZLLLLSSJJJ.I ZtSSJJJIZZOOLLLTTJLI"
    " Z.IIIILISSOOZZJTTTLL"
)


def _outlined(picture: str) -> StillWell:
    """Read a picture in which a lower-case letter is the outline of a place for that piece."""
    return StillWell(
        tuple(
            tuple(f"{OUTLINE}{mark.upper()}1" if mark.islower() else mark for mark in row)
            for row in StillWell.drawn(picture).rows
        )
    )


POSTERS: dict[str, tuple[StillWell, ...]] = {
    "marathon": (
        StillWell.drawn(
            "L......... LZZ....... LLZZttt... IJJJLtSSJ. IOOJLSSJJ. IOOTLLZZJ. ISTTTIIZZ."
        ),
    ),
    "sprint": (_RACE,),
    "ultra": (
        StillWell.drawn(".......ZOO SLL...ZZOO SSLL.IZJJJ IStttIIOOJ ISStZLIOOL LSS.SSZZTT"),
    ),
    "dig": (
        StillWell.drawn(
            "LL...jj... GGGGGjGGGG GGGGGjGGGG GG.GGGGGGG GGGGGGG.GG .GGGGGGGGG GGGG.GGGGG"
            " GGGGGGGG.G"
        ),
    ),
    "survival": (
        StillWell.drawn(
            "TZZ.J..lll TTZZJJJlOO TSS.IIIIOO .GGGGGGGGG GGGGGGGG.G GGGGGG.GGG GGG.GGGGGG"
            " GGGGGGGGG. G.GGGGGGGG",
            incoming=3,
        ),
    ),
    "classic": (
        StillWell.drawn(".....Z.... T.L.ZZ.... TTLLZSSOOi TZLLSSJOOi ZZIIIIJJJi ZOOTTTLLLi"),
    ),
    "original": (
        StillWell.drawn(
            ".............I...... ..........t..I...ZOO .OO..TIIIItt.I..ZZOO IOOLTTTLOOtZZIZZ.OOI"
        ),
    ),
    "versus": (_ATTACKER, _DEFENDER),
    "practice": (_outlined("JJ.......I J...ZZ...I JtttLZZSSI OOtLLLSSJI OO.IIIIJJJ"),),
    "finesse": (
        StillWell.drawn(
            "....L..... ..LLL..... .......... .......... .......... .......... .......... "
            ".......+.. .......+.. .......++."
        ),
    ),
    "train": (_outlined("....t..... ...ttti... ....ssizz. OO.ssLiJzz OO.LLLiJJJ"),),
    "insights": (_RISING_BARS,),
    "records": (_PODIUM,),
    "files": (
        StillWell.drawn(
            "...S...... ...SS..... ...SSS.... ...SSSS... ...SSS.... ...SS..... ...S......"
            " .......... OOOOOOXXXX"
        ),
    ),
    "online": (_DEFENDER, _RACE),
    "settings": (_PIECES,),
}


def custom_poster(width: int) -> tuple[StillWell, ...]:
    """Return the picture of a custom game, in a well of the width that is set."""
    return (StillWell(tuple(row[:width] for row in _WIDEST_CUSTOM.rows)),)
