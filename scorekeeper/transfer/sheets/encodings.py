"""Text from bytes, in whichever encoding a spreadsheet saved it."""

import codecs
import re

from scorekeeper.transfer.errors import TransferError, quoted

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LATIN = ("cp1252", "mac_roman", "cp1250", "cp1254", "cp850", "cp1257")
# The accented letters of each language. Those of one word are all of one.
ALPHABETS = (
    *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúñüïçàèò", "áàâãçéêíóôõú", "æøåäöé", "àèéìòù", "áðéíóúýþæö"),
    *("áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
    *("âçğıîöşûü", "āčēģīķļņšūž", "ąčęėįšųūž", "äöõüšž"),
)
# Letters where their own languages seldom have them: signs of Czech, Turkish or a Mac, read as Western.
MISPLACED = re.compile(r".[ŽŸ]$|[^áéíóúaeiou][šž]$|.þ|ì.|^È|^Ý|[aeiou]ø|ø[aeiouí]")
OTHERS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]


def decode(data: bytes, warnings: list[str]) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            try:
                return data.decode(encoding)
            except UnicodeDecodeError:
                raise TransferError("This file is damaged, or was cut short. Save it again.") from None
    start = data[:2000]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return data.decode(encoding, "replace")
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", start)) > max(len(start) / 20, 12):
        raise TransferError("This is not a score sheet. Choose a CSV, TSV or xlsx file, or paste the scores.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        words = dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]+", data[:100_000]))
    accented = [word for word in words if not word.isascii()][:500]
    encoding, *rivals = _likeliest(accented)
    rivalled = [word for word in accented for rival in rivals if _text(word, rival) != _text(word, encoding)]
    # After a vowel, as in Zoë, an ë is no Lithuanian ė.
    doubtful = [word for word in rivalled if not re.search(rb"[aeiou]\xeb", word)]
    if doubtful := accented if encoding != "cp1252" else doubtful:
        warnings.append(
            f"The file doesn’t say which alphabet it uses. If {quoted(_text(doubtful[0], encoding))} is spelt wrong,"
            " save the file as “CSV UTF-8”."
        )
    return _text(data, encoding)


def _text(data: bytes, encoding: str) -> str:
    return data.decode(encoding, "replace")


def _likeliest(accented: list[bytes]) -> list[str]:
    """All that fit best. A sheet is too short for statistics, so only its words with accents are judged."""
    odd = {encoding: sum(_is_odd(_text(word, encoding)) for word in accented) for encoding in LATIN}
    fewest = min(odd.values())
    foreign = rb"^[\x80-\xff]{3,}$|^([\x81-\x9f][A-Za-z\x80-\xff]){2,}$" + rb"|[\x80-\xff]{3}" * bool(fewest)
    if any(re.search(foreign, word) for word in accented):
        from charset_normalizer import from_bytes

        if best := from_bytes(b" ".join(accented * 8), cp_isolation=OTHERS).best():
            return [best.encoding]
    return [encoding for encoding in LATIN if odd[encoding] == fewest]


def _is_odd(text: str) -> bool:
    """True if this can't be a word as a person would type it."""
    for word in re.split(r"[\xa0–—]|(?<=\w)’(?=\w)", text.strip("“”„«»…€£°×½·•")):
        cased = word.islower() or word.isupper() or word.istitle()
        letters = {letter for letter in word.replace("İ", "i").lower() if not letter.isascii()}
        spelt = any(letters <= set(alphabet) for alphabet in ALPHABETS) and not MISPLACED.search(word)
        if word and not (word.isalpha() and cased and spelt):
            return True
    return False
