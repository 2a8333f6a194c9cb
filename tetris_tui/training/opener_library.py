"""The openers, each as one picture for each stage, top row first.

`X` is what earlier stages have left, and `t` is the slot of a T-spin. The shapes are the players'
common property; they follow the Hard Drop wiki, four.lol, shiwehi.com and a public bot's table.
"""

from typing import NamedTuple


class Opener(NamedTuple):
    """A known way to start a game, with a picture for each of its stages."""

    name: str
    about: str
    stages: tuple[str, ...]
    hold: str = ""
    """A piece from before the first bag."""


OPENERS = (
    Opener(
        "TKI-3 (flat top)",
        "A T-spin double in the first bag, leaving a flat stack that is easy to go on from.",
        ("...JJJ.... L..ZZJS... LtttZZSSOO LLtIIIISOO",),
    ),
    Opener(
        "TKI-3 (castle top)",
        "The same early T-spin double, with the J stood up at the right wall.",
        (".........J .........J L..ZZ.S.JJ LtttZZSSOO LLtIIIISOO",),
    ),
    Opener(
        "TKI-3 (Fonzie)",
        "The early T-spin double with the J laid flat beside the S.",
        (".......J.. L..ZZ.SJJJ LtttZZSSOO LLtIIIISOO",),
    ),
    Opener(
        "DT Cannon",
        "Saves up for a T-spin double and a triple straight after it: eleven rows at once.",
        (
            "....T..... ...TTTI... ....SSIZZ. OO.SSLIJZZ OO.LLLIJJJ",
            "..LL....SS ...LZZ.SSI JJ.LXZZOOI J..XXXXOOI JtttXXXXXI XXtXXXXXXX XX.XXXXXXX",
            "..XX....XX ...XXX.XXX XXtXXXXXXX XttXXXXXXX XXtXXXXXXX",
        ),
    ),
    Opener(
        "PCO (I held)",
        "Keeps the I in hand for a perfect clear on the tenth piece.",
        (
            "LLL.....SS LOO....SST JOO...ZZTT JJJ....ZZT",
            "XXXIJJSSXX XXXIJSSXXX XXXIJTXXXX XXXITTTXXX",
        ),
    ),
    Opener(
        "MKO",
        "Leaves the choice open: a T-spin double in the second bag, or a perfect clear.",
        ("S.....Z..I SS...ZZ..I JS...ZLOOI JJJ.LLLOOI",),
    ),
    Opener(
        "Albatross Special",
        "A T-spin in each of three bags, the first one made in mid-air.",
        (
            "...ZZ....I StttZZJJJI SStOOLLLJI .S.OOL...I",
            "..LL.Z.... ...LZZ.... JJtLZSIIII JttXXSSOOX JXtXXXSOOX",
            "..S....... ..SS.Z...I tttSZZLLLI JtXXZXLOOI JJJXXX.OOI",
        ),
    ),
    Opener(
        "Hachispin",
        "A quick T-spin single starts the chain for a triple, and a perfect clear can follow.",
        (
            "......Z... I....ZZ... I.JJJZttt. ILLLJOOtSS IL...OOSS.",
            "JJ.....I.. J....SSIOO JtZZSSXIOO XttZZXXILL XtXXXXXXXL XX...XXXXL",
        ),
    ),
    Opener(
        "Stickspin",
        "A T-spin single on a tall left side, which sets up one spin after another.",
        ("........S. I......tSS IJJ...tt.S IJLLLZZtOO IJL...ZZOO",),
    ),
    Opener(
        "Mountainous Stacking 1",
        "A quiet first bag for a T-spin triple in the second. The J is kept.",
        ("LS........ LSS....T.. LLS.ZZTTOO IIII.ZZTOO",),
    ),
    Opener(
        "Mountainous Stacking 2",
        "Works from every bag: a T-spin triple, then a double into a perfect clear.",
        (
            "IS........ ISS....T.. IJS.ZZTTOO IJJJ.ZZTOO",
            "JJOO...... JSOO..L..I JSS...LLLI XXStZZLLLI XXXttZZXLI XXXtXXXXXX XXXX.XXXXX",
            "IIIILLLJJJ XXXXLSSOOJ XXXXSSXOOX XXXtttXXXX XXXXtXXXXX",
        ),
    ),
    Opener(
        "Mountainous Stacking 3",
        "The form that keeps the O, for a T-spin triple and then a perfect clear.",
        ("IS........ ISS....TL. IJS.ZZTTL. IJJJ.ZZTLL",),
    ),
    Opener(
        "Gamushiro",
        "Works from every bag, and leads to a T-spin triple with a perfect clear after it.",
        (
            "S......I.. SS....TI.. JS.ZZTTIOO JJJ.ZZTIOO",
            "I.......OO I.......OO IJJ.....LL IJ....SSLL "
            "XJtZZSSXLL XXttZZXXLL XXtXXXXXXX XXX.XXXXXX",
        ),
    ),
    Opener(
        "Honey Cup",
        "A T-spin triple in the second bag, with good odds of a perfect clear in the third.",
        (
            ".SS....... SSL....T.. LLL.ZZTTOO IIII.ZZTOO",
            "IIII...... JJSS..OO.. JSS...OOLJ JXXtZZLLLJ XXXttZZXJJ XXXtXXXXXX XXXX.XXXXX",
        ),
    ),
    Opener(
        "Stray Cannon",
        "A forgiving start toward a T-spin triple, and a perfect clear a bag later.",
        ("I......... ILS.T..J.. ILSSTT.JOO ILLST.JJOO",),
    ),
    Opener(
        "BT Cannon",
        "A T-spin double and then a triple, from whatever bag you are dealt.",
        ("LLL..S.... LT...SS.OO TTT.ZZSJOO IIII.ZZJJJ",),
    ),
    Opener(
        "Pelican",
        "A T-spin double in the first bag, made one row above the floor.",
        (".....LL..I SZZtttLOOI SSZZtJLOOI .S...JJJ.I",),
    ),
    Opener(
        "Number One",
        "A rare first-bag T-spin double that stands the T upright in the middle.",
        ("....LL.... .....L..S. IIIItLZZSS JJJttOOZZS ..J.tOO...",),
    ),
    Opener(
        "DPC (Kuruma, S left over)",
        "With an S left from an eight-line perfect clear: a T-spin double toward the next.",
        (".......S.. .......SSI SLLJJtttSI SSLJZZtOOI .SLJ.ZZOOI",),
        hold="S",
    ),
)
