"""Every cell and schedule, as the variant prints them, in its order."""

import pytest

from data import loader

TABLES = loader.built_in("conquistador").tables
CELLS = {
    "attrition": "none none none none none / none none none none C* / "
    "none none none C* S / none none C S "
    "CS / none C S CS 2CS / C S CS 2CS All",
    "charter": "0 / 0 / 1 / 1 / 1 / 2 / 2 / 3",
    "alliance": "2 3 3 4 4 5 / 1 2 2 3 3 4 / 0 1 1 2 2 3 / 0 0 1 1 1 2 / 0 0 0 1 1 1 / K K K 0 0 1",
    "garrison": "0 1 1 / 0 1 1 / 1 1 2 / 2 2 2 / 2 2 3 / 3 3 3 / 3 4 4",
    "retaliation": "0 / 1 / 1 / 2 / 2 / 3 / 4 / 5 / 6",
    "spanish-land": "5-1 / 4-1 / 3-1 / 2-1 / 1-1 / 1-2 / 1-3",
    "loot": "0 5 10 / 5 10 15 / 10 15 20 / 15 20 25 / 20 25 30 / 25 30 35 / 30 35 40",
    "treasure-fleet": "0 0 0 0 0 / 0 0 5* 10* 15* / 0 0 10 15 20 / "
    "0 5* 15* 20* 25* / 5 15 20 25 30 / 10* 15* "
    "25* 30* 35* / 15 25 35 40 50",
    "smuggling": "0 / 5 / 10 / 15 / 20 / 25 / 30 / 35 / 40",
    "slave-purchase": "0 / 1 / 2 / 3 / 4 / 5 / 6 / 7 / 7",
    "slave-sale": "N / 1 / 2 / 3 / 4 / 5",
}
TOWNS = (
    "1328 Santa Fe 1, 1920 St. Augustine 1, 1928 Durango 1, 2126 Veracruz 5, 2127 Mexico City"
    " 5, 2220 Havana 2, 2316 Santo Domingo 1, 2418 Jamaica 1, 2524 Guatemala 1, 2619 Panama "
    "5, 2714 Caracas 2, 2816 Maracaibo 1, 2817 Cartagena 5, 3017 Bogota 2, 3319 Quito 1, 3520"
    " San Miguel 1, 3601 Natal/Parahyba 2, 3719 Lima 5, 3904 Bahia/Itabuna 2, 4003 Porto "
    "Seguro 1, 4013 La Paz 2, 4204 Victoria 1, 4213 Potosi 2, 4406 Santos 2, 4410 Asuncion 1,"
    " 4414 Tucuman 1, 4612 Cordoba 1, 4716 Santiago/Valparaiso 2, 4811 Buenos Aires 1"
)
FURS = (
    "California 2, East Coast 2, Great Lakes 4, Maritime 3, Northumbega 3, Northwest 4, Rocky"
    " Mountains 3, Saguenay 4"
)
TURNS = (
    "1-1 2-2 3-4 4-4 1-1 2-4 2-4 1-1 2-3 4-4 2-5 5-8 6-10 12-15 12-15 15-15 15-19 16-20 16-19"
    " 17-20 10-11 12-14 15-17 16-17 18-20 10-12 13-15 16-17 17-18 19-21 10-11 12-14 15-16 "
    "17-18 17-21 1-1 3-3 4-4 10-12 13-15 16-18 19-20"
)
PEOPLE = [
    ("england", "explorer", "Hawkins, Gosnold, Smith, Hudson"),
    ("france", "explorer", "La Roche, Du Pont, De Monts"),
    ("holland", "explorer", "Mahu, Hudson, Lemaire"),
    ("france", "pathfinder", "Champlain, Brûlé, Nicolet, Groseilliers, Radisson, Saint-Lusson"),
    ("france", "pathfinder", "Perrot, Joliet, La Salle, Duluth"),
    ("england", "buccaneer", "Flood, Mansfield, Morgan, Peake, Davis"),
    ("france", "buccaneer", "Levasseur, L'Ollonois, La Mothe, Grammont, Du Casse"),
    ("holland", "buccaneer", "Brouwer, Roc, Van Noort, Van Hoorn, De Graaf"),
    ("denmark", "explorer", "Knight, Lindenow, Gordon"),
    ("denmark", "buccaneer", "Flindt, Carlsen, Krogh, Christensen"),
]


@pytest.mark.parametrize("key", CELLS)
def test_a_table(key):
    assert " / ".join(" ".join(map(str, row)) for row in TABLES[key].rows.values()) == CELLS[key]


def test_towns_and_furs():
    towns = [f"{place} {name} {size}" for name, place, size in TABLES["towns"].rows.values()]
    assert (", ".join(towns), len(towns)) == (TOWNS, 29)
    assert ", ".join(f"{name} {base}" for name, base in TABLES["furs"].rows.values()) == FURS


def test_the_schedules():
    people = [(name, *whose) for *whose, names in PEOPLE for name in names.split(", ")]
    expected = [
        [*who, *map(int, turns.split("-"))]
        for who, turns in zip(people, TURNS.split(), strict=True)
    ]
    assert sorted(TABLES["leaders"].rows.values()) == sorted(expected)
