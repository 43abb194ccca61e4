"""What a file's name says of its owner, once all that only describes the work is taken out."""

import re
import unicodedata
from collections.abc import Collection

from .known import Syllabus

# Words that people put in the names of their own files and folders. None of them is a common first name.
ORDINARY = """
    again answer answers assignment attempt autosave backup bad bak blank broken checkpoint clean code complete
    completed copia copie copy corrected course done draft edit edited ex exercise exercises experiment
    experiments extra final finished first fix fixed good grades handin helper helpers homework hw index
    instructions kopie lab last late latest lesson lessons main marks mine modified my new notebook notebooks
    notes of old orig original part play practice problem ps pset readme report resubmission resubmit retry rev
    revised right roster sandbox scratch second sheet solution solutions solved submission submissions submit
    submitted svm svmteach syllabus task temp template test the tmp try untitled updated utils v ver version week
    work working wrong
"""
# The same, in a language that puts no spaces round them: 张三第五次作业 is 张三's.
UNSPACED = re.compile(
    r"第[\d一二三四五六七八九十]+[课次章周讲]|(?:作业|副本|复件|未命名|练习|实验|答案|提交|修改|最终|支持向量机)版?(?:\d\d?(?!\d))?"
)
NUMBERED = {"group", "id", "learner", "participant", "s", "student", "team", "user"}  # the next number is a name
ENDINGS = re.compile(r"(\.(ipynb|json|txt|zip|rar|7z|tar|gz|tgz|pdf|html?|py|docx?|odt|md))+$", re.I)
DATE = re.compile(r"(?<!\d)20\d\d([-_.])\d\d?\1\d\d?(?!\d)([-_ T]\d\d?([-_.]\d\d){1,2})?")
COPY = re.compile(r"[(（]\d+[)）]")


def tag(name: str, syllabus: Syllabus, lessons: Collection[str] = ()) -> str:
    """`ann` for ann_02_final.ipynb, and nothing for 02_margin-Copy1.ipynb. `lessons` are those that the file holds."""
    stem = COPY.sub("", DATE.sub("", ENDINGS.sub("", unicodedata.normalize("NFC", name))))
    words = [word for word in re.split(r"[\s_\-.,()\[\]+#，、（）【】—]+", UNSPACED.sub(" copy ", stem)) if word]
    if words and all(map(str.isdecimal, words)) and not {word.zfill(2) for word in words} & {*lessons}:
        return "_".join(words) if lessons or len(stem) > 2 else ""
    kept: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        letters = word.rstrip("0123456789")
        number = word.removeprefix(letters)
        if not letters:
            kept += [word] if len(word) > 2 or before.casefold() in NUMBERED else []
        elif _is_ordinary(letters, syllabus):
            kept += [word] if len(number) > 2 else []
        else:  # ann02 and ann03 are both ann
            kept.append(letters if number in lessons and letters.casefold() not in NUMBERED else word)
    return "_".join(kept)


def _is_ordinary(letters: str, syllabus: Syllabus) -> bool:
    """Also where words are run together, as in 02margin or MyMargin."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|\d{1,2}", " ", letters, count=3).casefold().split()
    return not re.search(r"\d{3}", letters) and set(words) - syllabus.words <= set(ORDINARY.split())
