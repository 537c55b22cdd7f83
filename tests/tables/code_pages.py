"""Made-up files in Windows code pages. Run this module to count those that are read rightly.

python -m tests.tables.code_pages
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from svmviz_tables import Refusal, read_contents

# A code page, two names of columns and two classes, and the names of six students.
LANGUAGES = [
    (
        "cp1250",
        "długość,ciężar,żółw,jeż",
        "Łukasz Wójcik,Małgorzata Dąbrowska,Paweł Zieliński,Anna Król,Michał Woźniak,Ewa Nowak",
    ),
    (
        "cp1250",
        "délka,šířka,kočka,křeček",
        "Jiří Dvořák,Tereza Černá,Tomáš Novák,Eliška Němcová,Ondřej Kučera,Jan Veselý",
    ),
    (
        "cp1250",
        "hosszúság,tömeg,őz,szőlő",
        "Szőke Gergő,Kovács Éva,Tóth László,Szűcs Réka,Nagy Péter,Erdős Júlia",
    ),
    (
        "cp1251",
        "длина,масса,кошка,собака",
        "Иван Петров,Анна Смирнова,Олег Кузнецов,Мария Попова,Юрий Волков,Елена Орлова",
    ),
    (
        "cp1251",
        "довжина,вага,кіт,їжак",
        "Олена Коваль,Андрій Бондар,Ірина Мельник,Євген Ткач,Софія Шевчук,Ігор Лисенко",
    ),
    (
        "cp1253",
        "μήκος,βάρος,γάτα,σκύλος",
        "Νίκος Παππάς,Μαρία Νικολάου,Ελένη Γεωργίου,Κώστας Βλάχος,Άννα Δήμου,Πέτρος Ράπτης",
    ),
    (
        "cp1254",
        "genişlik,ağırlık,kuş,balık",
        "Ayşe Yılmaz,Çağrı Şahin,İpek Doğan,Ömer Çelik,Gül Aydın,Barış Öztürk",
    ),
    ("cp932", "長さ,重さ,ねこ,いぬ", "佐藤 花子,鈴木 太郎,高橋 美咲,田中 健,伊藤 さくら,渡辺 翔"),
    ("cp936", "长度,重量,猫,狗", "王伟,李娜,张敏,刘洋,陈静,杨军"),
    ("cp949", "길이,무게,고양이,강아지", "김민준,이서연,박지호,최수아,정도윤,강하은"),
    ("cp950", "長度,重量,貓,狗", "陳怡君,林志明,黃雅婷,張家豪,李淑芬,王俊傑"),
]
# Each is the only word of its file that is not ASCII.
WESTERN_WORDS = "año,price £,coût,€,°C,m³,µm,Größe,Länge,età,espèce,preço,højde,vård,määrä,número"
WESTERN_TABLES = [
    "temperatura (°C),año,sí,no",
    "temp (°C),PM10 (µg/m³),high,low",
    "Größe (m³),coût €,cat,dog",
    "Länge,Höhe,groß,klein",
    "âge,durée,guéri,décédé",
    "altura,preço,não,sim",
    "price (£),area (m²),sold,unsold",
    "peso,tamaño,niño,niña",
    "lunghezza,densità,sì,no",
    "længde,vægt,rød,grøn",
]
WESTERN_NAMES = "José,Muñoz,Müller,François,Søren,Zoë,João,Björn,Chloé,Niccolò,Åsa,Weiß"
PLAIN_NAMES = ["Ann Smith", "Ben Jones", "Carla Rossi", "David Brown", "Emma Meyer"]


def table(words: str, rows: int) -> str:
    first, second, *classes = words.split(",")
    draw = Random(0).gauss
    lines = [f"{draw(0, 9):.4f},{draw(0, 9):.4f},{classes[k % 2]}\n" for k in range(rows)]
    return "".join([f"{first},{second},class\n", *lines])


def files() -> Iterator[tuple[str, str, str]]:
    """The kind, code page and text of each file."""
    for page, words, names in LANGUAGES:
        for rows in (6, 1000):
            yield "other table", page, table(words, rows)
        students = names.split(",")
        yield "other class list", page, "\n".join(students)
        rows_with_ids = [f"{1001 + k},{name}" for k, name in enumerate(students)]
        yield "other class list", page, "\n".join(["ID,Name", *rows_with_ids])
    for word in WESTERN_WORDS.split(","):
        for rows in (6, 1000):
            yield "Western table", "cp1252", table(f"{word},mass,cat,dog", rows)
        yield "Western table", "cp1252", table(f"length,mass,{word},other", 20)
    for words in WESTERN_TABLES:
        yield "Western table", "cp1252", table(words, 20)
    for name in WESTERN_NAMES.split(","):
        yield "Western class list", "cp1252", "\n".join([f"{name} Martin", *PLAIN_NAMES])
    yield "Western class list", "cp1252", "\n".join(WESTERN_NAMES.split(","))


def outcome(page: str, text: str) -> str:
    try:
        lines = read_contents(text.encode(page)).lines
    except Refusal:
        return "refused"
    return "right" if lines == text.split("\n") else "wrong"


if __name__ == "__main__":
    counts = Counter((kind, outcome(page, text)) for kind, page, text in files())
    for (kind, result), count in sorted(counts.items()):
        print(f"{kind}: {count} {result}")
