"""Names of people and places, from Faker, and the words of a name that are no name."""

from functools import cache
from pathlib import Path

from factmask.annotation.tidying import casing

# They stand before a person's name.
TITLES = frozenset(
    """
    Baron Baroness Bishop Captain Chancellor Colonel Count Countess Dame Doctor Duchess Duke Earl
    Emperor Empress Father General Governor Judge Justice King Lady Lieutenant Lord Madame Minister
    Miss Mother Mrs Pope President Prime Prince Princess Professor Queen Saint Secretary Senator
    Sergeant Sheriff Sir Sister Sultan Tsar
    """.split()
)
# Words with a meaning that mostly have a capital, so that the usual spellings lack them.
_CAPITALISED = TITLES | frozenset(
    """
    Academy Adventures Airlines Airways Alliance Amendment Angels Archives Arena Army Assembly
    Association Avenue Basin Bay Beach Beast Bible Blues Bowl Brigade Bronze Bros Bureau Canyon Cape
    Capitol Castle Cathedral Census Center Centre Champions Championship Championships Chapel Christ
    Christianity Christmas Church Commerce Commission Commissioner Committee Commons Commonwealth
    Communist Congress Constitution Corp Corporation Corps Council County Creek Crown Cup Democrat
    Democratic Department Detective Devil Dragon Dynasty Earth East Easter Eastern Edition Emmy
    Empire Federation Fellowship Foundation Galaxy Gallery Ghost God Goddess Gold Golden Grammy
    Guild Gulf Harbor Heights Hell Heroes Hill Hills Holocaust Holy House Hurricane Imperial
    Institute Internet Islam Island Islands Isle Kingdom Kings Labour Lake Lakes League Legends Lion
    Lords Ltd Mall Marine Marines Mars Masters Medal Memorial Metropolitan Ministry Moon Motors
    Museum Navy Nobel North Northeast Northwest Olympic Olympics Opera Orchestra Oscar Oscars Palace
    Parliament Peninsula Plains Plaza Premier Productions Republic Republican Ridge River Royal Saga
    Sciences Senate Silver Sky South Southeast Southern Southwest Springs Star States Street Studios
    Sun Supreme Tales Temple Theatre Tower Township Treasury Union United University Valley Wars
    West Western Zoo January February March April May June July August September October November
    December Monday Tuesday Wednesday Thursday Friday Saturday Sunday
    """.split()
)
_UNISEX = frozenset(
    """
    Addison Alex Alexis Avery Blair Cameron Casey Dakota Dana Devon Ellis Emery Finley Harley Jamie
    Jean Jessie Jody Jordan Kelly Kendall Kerry Kim Lee Leslie Marion Morgan Noel Parker Peyton
    Quinn Reese Riley Robin Rowan Shannon Shelby Sidney Taylor Terry Tracy
    """.split()
)
# Other peoples' names are a country's first letters with a usual ending.
_PEOPLES = frozenset(
    """
    African American Arab Arabic Asian British Catholic Celtic Czech Danish Dutch English European
    Filipino French German Greek Hebrew Hindi Hindu Irish Islamic Jewish Latin Muslim Nazi Nordic
    Orthodox Ottoman Persian Polish Protestant Roman Scottish Swiss Tamil Telugu Thai Urdu Welsh
    """.split()
)
_ENDINGS_OF_PEOPLES = ("an", "ans", "ese", "i", "ic", "ish")
# They hold other countries, or go by several names. No other name would keep that.
REGIONS = frozenset(
    """
    Africa America Americas Antarctic Antarctica Arctic Asia Atlantic Britain Caribbean England
    Europe Holland Mediterranean Netherlands Oceania Pacific Philippines Scandinavia Scotland Soviet
    Wales
    """.split()
)
_WITH_AN_ARTICLE = {"Bahamas", "Comoros", "Congo", "Gambia", "Maldives", "Seychelles"}


@cache
def name_lists() -> dict[str, frozenset[str]]:
    """The names that we know, by their sort."""
    from faker.providers import date_time, geo  # slow to import
    from faker.providers.address import en_US as address
    from faker.providers.person import en, en_US

    usual, wider, places = en_US.Provider, en.Provider, address.Provider
    female, male = set(usual.first_names_female), set(usual.first_names_male)
    more_female, more_male = set(wider.first_names_female), set(wider.first_names_male)
    countries = {
        *places.countries,
        "Laos",
        "Libya",
        "North Korea",
        "Russia",
        "South Korea",
        "Syria",
    }
    towns = geo.Provider.land_coords
    cities = {name for _, _, name, country, _ in towns if country in ("CA", "GB", "US")}
    cities |= {zone.rpartition("/")[2].replace("_", " ") for *_, zone in towns}
    cities |= {country.capital for country in date_time.Provider.countries}
    lists = {
        "female": female - male - _UNISEX,
        "male": male - female - _UNISEX,
        "rare female": more_female - more_male - male - _UNISEX,
        "rare male": more_male - more_female - female - _UNISEX,
        "unisex": set(_UNISEX),
        "surname": {name for name in usual.last_names if name[:2] != "Mc"}
        - female
        - male
        - _UNISEX,
        "country": countries - _WITH_AN_ARTICLE - REGIONS,
        "state": set(places.states),
        "city": cities - countries - set(places.states),
    }
    return {sort: frozenset(names) for sort, names in lists.items()}


@cache
def new_names(sort: str) -> list[str]:
    """Those that can stand in for another: one word, which means nothing else."""
    names = (name for name in name_lists()[sort] if name.isascii() and name.isalpha())
    return sorted(name for name in names if name.istitle() and not is_common_word(name))


def is_common_word(word: str) -> bool:
    """Such as the "University" or "Lake" of a name, which say what it names."""
    return word.title() in _CAPITALISED or word.lower() in _usual_spellings() or is_people(word)


def is_people(word: str) -> bool:
    """Such as the "French" of "French Open", which an annotator takes for part of a name."""
    word = word.title()
    is_derived = word.endswith(_ENDINGS_OF_PEOPLES) and word[:4] in _stems_of_countries()
    return word in _PEOPLES or (is_derived and word not in name_lists()["country"])


@cache
def _stems_of_countries() -> frozenset[str]:
    return frozenset(name[:4] for name in name_lists()["country"] if " " not in name)


@cache
def _usual_spellings() -> frozenset[str]:
    words = Path(casing.__file__).with_suffix(".txt").read_text("utf-8").partition("\n\n")[0]
    return frozenset(words.splitlines())
