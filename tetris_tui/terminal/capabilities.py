"""What a terminal can show, as far as its environment variables tell."""

import codecs
import locale
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

DUMB_TERMS = ("dumb", "unknown")
_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")
_BASIC_TERMS = ("vt", "ansi", "linux", "cons25", "sun", "dumb")

# glibc's locales that are UTF-8 without saying so, from its list SUPPORTED (2.36).
_UNMARKED_UTF8_LOCALES = """
    aa_ER aa_ER@saaho aa_ET agr_PE ak_GH am_ET anp_IN ar_IN ar_SS as_IN ayc_PE az_AZ az_IR
    be_BY@latin bem_ZM ber_DZ ber_MA bho_IN bho_NP bi_VU bn_BD bn_IN bo_CN bo_IN brx_IN byn_ER
    ca_ES@valencia ce_RU chr_US ckb_IQ cmn_TW crh_UA csb_PL cv_RU doi_IN dsb_DE dv_MV dz_BT
    en_AG en_IL en_IN en_NG en_ZM eo es_CU fa_IR ff_SN fil_PH fur_IT fy_DE fy_NL gez_ER
    gez_ER@abegede gez_ET gez_ET@abegede gu_IN ha_NG hak_TW hi_IN hif_FJ hne_IN ht_HT hy_AM
    ia_FR ig_NG ik_CA iu_CA kab_DZ km_KH kn_IN kok_IN ks_IN ks_IN@devanagari ky_KG lb_LU li_BE
    li_NL lij_IT ln_CD lo_LA lzh_TW mag_IN mai_IN mai_NP mfe_MU mhr_RU miq_NI mjw_IN ml_IN mn_MN
    mni_IN mnw_MM mr_IN my_MM nan_TW nan_TW@latin nds_DE nds_NL ne_NP nhn_MX niu_NU niu_NZ nl_AW
    nr_ZA nso_ZA om_ET or_IN os_RU pa_IN pa_PK pap_AW pap_CW ps_AF quz_PE raj_IN rif_MA rw_RW
    sa_IN sah_RU sat_IN sc_IT sd_IN sd_IN@devanagari se_NO sgs_LT shn_MM shs_CA si_LK sid_ET
    sm_WS so_ET sq_MK sr_ME sr_RS sr_RS@latin ss_ZA sw_KE sw_TZ syr szl_PL ta_IN ta_LK te_IN
    the_NP ti_ER ti_ET tig_ER tk_TM tn_ZA to_TO tpi_PG ts_ZA tt_RU tt_RU@iqtelif ug_CN unm_US
    ur_IN ur_PK uz_UZ@cyrillic ve_ZA vi_VN wae_CH wal_ET wo_SN yo_NG yue_HK yuw_PG
"""


class ColourDepth(StrEnum):
    """How many colours a terminal has."""

    TRUE = "true"
    XTERM = "256"
    ANSI = "16"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Capabilities:
    """The colours, characters and kinds of input that the game may use in one terminal."""

    depth: ColourDepth = ColourDepth.TRUE
    unicode: bool = True
    is_basic: bool = False
    """Whether it is an old or console terminal, which is sent no keyboard protocol and no links."""
    mouse: bool = True
    is_ambiguous_wide: bool = False
    """Whether blocks, lines and arrows take two columns, so that they cannot be drawn with."""
    forces_releases: bool | None = None
    """Whether to expect key releases. None leaves that to the terminal's own answer."""

    @property
    def has_blocks(self) -> bool:
        """Whether block characters can be drawn with."""
        return self.unicode and not self.is_ambiguous_wide

    @classmethod
    def of(cls, environ: Mapping[str, str], *, assume_utf8: bool = False) -> "Capabilities":
        """Read them from an environment. `assume_utf8` decides where it names no locale at all."""
        term = environ.get("TERM", "").lower()
        is_basic = term.startswith(_BASIC_TERMS) and not term.startswith("vte")
        locale_name = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG")
        is_utf8 = _is_utf8_locale(locale_name) if locale_name else assume_utf8
        return cls(
            depth=_detect_depth(environ, term, is_basic),
            unicode=is_utf8 and not is_basic,
            is_basic=is_basic,
            mouse=not is_basic,
        )

    @classmethod
    def here(cls) -> "Capabilities":
        """Detect those of this process's own terminal."""
        if sys.platform == "win32" or is_in_a_browser():
            return cls(ColourDepth.NONE if os.environ.get("NO_COLOR") else ColourDepth.TRUE)
        environ = dict(os.environ)
        # In the C locale, Python sets LC_CTYPE itself and turns its UTF-8 mode on.
        if sys.flags.utf8_mode and environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8"):
            del environ["LC_CTYPE"]
        elif _is_system_encoding_utf8():
            environ["LC_ALL"] = "C.UTF-8"
        return cls.of(environ)


def is_in_a_browser() -> bool:
    """Tell whether textual-serve is running the game. It uses pipes, and names its own driver."""
    return "web" in os.environ.get("TEXTUAL_DRIVER", "")


def _detect_depth(environ: Mapping[str, str], term: str, is_basic: bool) -> ColourDepth:
    if environ.get("NO_COLOR") or (is_basic and term.startswith("vt")) or term.endswith("-mono"):
        return ColourDepth.NONE
    if is_basic:
        return ColourDepth.ANSI
    if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return ColourDepth.TRUE
    if any(name in term for name in _TRUE_COLOUR_TERMS):
        return ColourDepth.TRUE
    return ColourDepth.XTERM if "256" in term else ColourDepth.ANSI


def _is_utf8_locale(name: str) -> bool:
    """Tell whether a locale is UTF-8 by its name, which is all that comes over SSH."""
    return "utf8" in name.lower().replace("-", "") or name in _UNMARKED_UTF8_LOCALES.split()


def _is_system_encoding_utf8() -> bool:
    try:
        return codecs.lookup(locale.getencoding()).name == "utf-8"
    except LookupError:
        return False
