"""Which student a file came from, as far as its path shows."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from svmlessons.questions.homework.roster import Student, plain_id
from svmlessons.questions.homework.site_names import Account, accounts_in, own_name

_MOST_WORDS = 6  # of a name that stands among other words
_MOST_CHARACTERS = 300  # of a file's name that are searched
_SHORTEST_LOOSE_ID = 5  # a shorter one could be the number of a photo, or a year
_SAVED_BY_THE_PAGE = re.compile(r"svm-homework-(.+?)(?: ?\(\d+\))?(?:\.[a-z]+)*$", re.I)
_RECEIPT = re.compile(r"[^:\n]{1,30}: *(?P<name>.{0,200}) \((?P<user>[^()\n]{1,200})\)")


def _words(text: str) -> list[str]:
    """Without capitals or accents, which sites and file systems treat in different ways."""
    letters = unicodedata.normalize("NFKD", text[:_MOST_CHARACTERS].casefold())
    bare = "".join(c for c in letters if not unicodedata.category(c).startswith("M"))
    return re.findall(r"[^\W_]+", bare.replace("ı", "i"))


def _name_keys(words: list[str]) -> set[str]:
    """The words in any order, or run together as Canvas writes them."""
    turns = {"".join(words[k:] + words[:k]) for k in range(len(words))}
    return turns | {" ".join(sorted(words))} if words else set()


def _id_key(text: str) -> str:
    """An ID as it survives in a file's name, where any sign may stand for any other."""
    return re.sub(r"[\W_]+", "-", plain_id(text))


def only(students: Iterable[Student]) -> Student | None:
    found = [*students]
    return found[0] if len(found) == 1 else None


class ClassIndex:
    """Finds students by ID or by name, in a time that does not grow with the class."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_id: dict[str, Student] = {}
        self._by_id_key: dict[str, set[Student]] = defaultdict(set)
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            self._by_id[plain_id(student.id)] = student
            self._by_id_key[_id_key(student.id)].add(student)
            for key in _name_keys(_words(student.name)):
                self._by_name[key].add(student)

    def with_id(self, id: str) -> Student | None:
        return self._by_id.get(plain_id(id))

    def named(self, name: str) -> set[Student]:
        return self._with_words(_words(name))

    def with_an_id_in(self, text: str) -> set[Student]:
        words = [word for word in _words(text) if not word.isalpha()]
        return self._with_ids(word for word in words if len(word) >= _SHORTEST_LOOSE_ID)

    def mentioned_in(self, path: Sequence[str]) -> set[Student]:
        """By the innermost name that mentions anyone."""
        found = (self._mentioned(own_name(name)[:_MOST_CHARACTERS]) for name in reversed(path))
        return next(filter(None, found), set())

    def _mentioned(self, name: str) -> set[Student]:
        if saved := _SAVED_BY_THE_PAGE.search(name):
            # Canvas adds -1 to a second upload, and a file manager adds a word or a number.
            ids = [saved[1], re.sub(r"(-\d{1,2}| .*)$", "", saved[1])]
            if found := self._with_ids(ids):
                return found
        stem = re.sub(r"( ?\(\d+\))?(\.[a-zA-Z]\w{1,4})*$", "", name)
        words = _words(stem)
        is_an_id = self._with_ids([stem]) if len(stem) > 2 else set()
        in_part = (
            student
            for start in range(len(words))
            for end in range(start + 1, min(start + _MOST_WORDS, len(words)) + 1)
            for student in self._with_words(words[start:end])
        )
        by_id, by_name = is_an_id | self.with_an_id_in(stem), self.named(stem) or set(in_part)
        return by_id & by_name or by_id | by_name

    def _with_words(self, words: list[str]) -> set[Student]:
        return {student for key in _name_keys(words) for student in self._by_name.get(key, ())}

    def _with_ids(self, ids: Iterable[str]) -> set[Student]:
        return {student for id in ids for student in self._by_id_key.get(_id_key(id), ())}


@dataclass(frozen=True)
class Uploader:
    """An account on the site, and the students that it may belong to. None are known if it is
    anonymous, or if its name is not on the list."""

    account: Account | None = None
    students: frozenset[Student] = frozenset()
    is_certain: bool = False  # that it is one of those students


class Uploaders:
    """Who stands behind each path. `ids` has the path and the ID of each sound hand-in."""

    def __init__(
        self,
        index: ClassIndex,
        ids: Sequence[tuple[Sequence[str], str]],
        receipts: Mapping[Account, bytes],
    ) -> None:
        self._index, self._receipts = index, receipts
        accounts = [(account, id) for path, id in ids for account in accounts_in(path)]
        # Canvas's own number for a user is an ID only if the class was given that kind of ID.
        agree = [a.number == plain_id(id) for a, id in accounts if a.site == "Canvas"]
        self._has_canvas_ids = 2 * sum(agree) >= len(agree) > 0
        self._accounts_of = Counter(frozenset(self._named(account)) for account in dict(accounts))

    def of(self, path: Sequence[str]) -> Uploader:
        """The first name on the path decides, because the uploader chooses all that follows."""
        unknown = Uploader()
        for depth, name in enumerate(path, 1):
            for account in accounts_in([name]):
                uploader = self._behind(account)
                if uploader.students or account.site != "Canvas":
                    return uploader
                unknown = uploader  # The lecturer's own ml_101_2027_hw.zip has this form too.
            if depth < len(path) and (students := self._index.named(name)):
                return Uploader(Account("folder", name), frozenset(students), True)
        return unknown

    def _behind(self, account: Account) -> Uploader:
        if students := self._with_id(account):
            return Uploader(account, frozenset(students), True)
        named = frozenset(self._named(account))
        # With more accounts of a name than students of it, the list spells someone differently.
        return Uploader(account, named, bool(named) and self._accounts_of[named] <= len(named))

    def _receipt(self, account: Account) -> re.Match[str] | None:
        return _RECEIPT.match(self._receipts.get(account, b"").decode(errors="replace"))

    def _with_id(self, account: Account) -> set[Student]:
        if account.site == "Moodle":
            return self._index.with_an_id_in(account.who)
        ids = []
        if account.site == "Canvas" and self._has_canvas_ids:
            ids = [account.number]
        elif account.site == "Blackboard":
            # The assignment's name and the user's may both have a _ in them.
            receipt, pieces = self._receipt(account), account.who.split("_")
            endings = ["_".join(pieces[k:]) for k in range(1, len(pieces))]
            ids = [receipt["user"]] if receipt else endings
        return set([*filter(None, map(self._index.with_id, ids))][:1])

    def _named(self, account: Account) -> set[Student]:
        if account.site == "Blackboard":
            receipt = self._receipt(account)
            return self._index.named(receipt["name"]) if receipt else set()
        return self._index.named(account.who)
