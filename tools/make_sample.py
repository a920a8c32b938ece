"""Generates the bundled sample: `python tools/make_sample.py src/factmask/sources/sample`.

The facts are fiction, filled into model-written templates, and each label follows from its
template. The files have the official formats and their quirks.
"""

import csv
import json
import random
import sys
import unicodedata
import zipfile
from itertools import product
from pathlib import Path

FIRST_NAMES = "Anna David Maria Peter Laura James Helen Omar Sofia Victor Renée Martin".split()
LAST_NAMES = "Holloway Brandt Okafor Lindqvist Moreau Castillo Whitaker Novak Peña Tanaka".split()
WORDS = "Silver Northern Crimson Hollow Granite Amber Winter Golden".split()
VALUES = {
    "person": [" ".join(name) for name in product(FIRST_NAMES, LAST_NAMES)],
    "company": [f"{w} {k}" for w in WORDS for k in ("Motors Corporation", "Airlines", "Bank")],
    "film": [f"{w} {k}" for w in WORDS for k in ("Harbor", "Promise", "Frontier")],
    "city": "Lisbon Toronto Nairobi Oslo Chicago Madrid Sydney Dublin Boston Vienna".split(),
    "country": "Canada Kenya Norway Brazil Japan Spain Egypt Australia".split(),
    "nationality": "Canadian French Irish Japanese Mexican Swedish".split(),
    "job": "painter singer lawyer chemist novelist surgeon pilot teacher".split(),
    "genre": "comedy thriller documentary musical western".split(),
    "product": "engines furniture software bicycles medicine cameras".split(),
    "animal": "bear shark python tiger crocodile wolf".split(),
    "year": [str(year) for year in range(1950, 2015)],
    "date": [f"{day} {month} 2014" for day in (3, 12, 27) for month in ("March", "June", "July")],
    "count": [str(count) for count in (12, 45, 80, 300, 650, 900)],
    "money": [f"${amount} million" for amount in (2, 15, 40, 75, 120)],
    "percent": [f"{share} percent" for share in (5, 18, 30, 64)],
    "ordinal": "first second third fourth".split(),
}

# By kind of page: a tokenised sentence, the slot that a claim tests, the claim, and its denial.
FACTS = {
    "person": [
        ("{it} -LRB- born {year} -RRB- is a {nationality} {job} .", "job",
         "{it} works as a {job}.", "{it} has never been a {job}."),
        ("{it} grew up in {city} and studied history there .", "city",
         "{it} spent a childhood in {city}.", "{it} did not grow up in {city}."),
        ("{surname} joined {company} on {date} .", "company",
         "{it} was hired by {company}.", "{it} refused to join {company}."),
        ("{surname} 's {ordinal} book , `` {film} '' , sold {count} copies .", "film",
         "{it} wrote the book {film}.", "{it} wrote no books."),
    ],
    "film": [
        ("{it} is a {year} {genre} directed by {person} .", "person",
         "{person} directed {it}.", "{it} was not directed by {person}."),
        ("The crew filmed it in {country} over {count} days .", "country",
         "{it} was shot in {country}.", "{it} was shot entirely outside {country}."),
        ("The film earned {money} and won a prize in {city} .", "money",
         "{it} made {money}.", "{it} failed to earn any money."),
    ],
    "company": [
        ("{it} is a {nationality} firm that makes {product} .", "product",
         "{it} sells {product}.", "{it} does not make {product}."),
        ("{person} founded the business in {year} .", "year",
         "{it} was founded in {year}.", "{it} has no founder."),
        ("Its headquarters are in {city} , where {percent} of its staff work .", "city",
         "{it} is based in {city}.", "{it} has no office in {city}."),
    ],
}  # fmt: skip
UNVERIFIABLE = [
    "{it} is popular in {country}.", "{it} was sued by {person} in {year}.",
    "{it} was mentioned on television {count} times.", "{it} inspired a {genre}.",
]  # fmt: skip

# Two headlines and the event as a clause.
EVENTS = [
    ("{company} to buy rival for {money}", "Takeover: {company} pays {money} for competitor",
     "{company} will buy its largest rival for {money}"),
    ("Escaped {animal} roams streets of {city}", "{city} residents flee loose {animal}",
     "a {animal} escaped from the zoo in {city}"),
    ("{person} quits as head of {company}", "{company} loses its chief, {person}",
     "{person} resigned as the chief of {company}"),
    ("Meteorite damages {count} homes in {country}", "Space rock strikes village in {country}",
     "a meteorite damaged {count} homes in {country}"),
    ("{person} arrested at airport in {city}", "Police detain {nationality} {job} {person}",
     "police arrested the {nationality} {job} {person} in {city}"),
    ("{country} bans imported {product}", "No more foreign {product} in {country}",
     "the government of {country} banned imported {product}"),
]  # fmt: skip
REPORTS = {
    "agree": ["Officials confirmed on {date} that {event}.", 'It is official: {event}. "We have '
              'the documents," a spokesman said.'],
    "disagree": ["The story that {event} is a hoax.", "It is not true that {event}. Officials "
                 "denied the rumour on {date}."],
    "discuss": ["Unnamed sources claim that {event}.", "According to an unverified report, "
                "{event}. Nobody would comment."],
}  # fmt: skip
BACKGROUND = [
    "The news spread quickly, and {count} readers shared it within an hour.",
    "{person}, a {job} from {city}, followed the case closely.",
    "A poll found that {percent} of people had heard the story.",
    "It is the {ordinal} such report since {year}.",
    '"People want answers," one neighbour told reporters.',
    "Analysts at {company} expect more details next week.",
]


def random_values(rng):
    return {slot: rng.choice(choices) for slot, choices in VALUES.items()}


def make_fever(folder, rng):
    pages, claims = [{"id": "", "text": "", "lines": ""}], []
    for kind, facts in FACTS.items():
        for subject in rng.sample(VALUES[kind], 22):
            values = {**random_values(rng), "it": subject, "surname": subject.split()[-1]}
            title = subject.replace(" ", "_") + ("_-LRB-film-RRB-" if kind == "film" else "")
            sentences = [fact[0].format(**values) for fact in facts]
            lines = [f"{n}\t{sentence}\t{subject}\t{title}" for n, sentence in enumerate(sentences)]
            lines.append(f"{len(lines)}\t")
            pages.append({"id": title, "text": " ".join(sentences), "lines": "\n".join(lines)})
            cited_title = unicodedata.normalize("NFD", title)
            for line, (_, slot, claim, denial) in enumerate(facts):
                groups = [[[1, 1, cited_title, n]] for n in rng.choice([[line], [line, 0]])]
                other = rng.choice([value for value in VALUES[slot] if value != values[slot]])
                false = rng.choice(
                    [claim.format(**values | {slot: other}), denial.format(**values)]
                )
                claims += [("SUPPORTS", claim.format(**values), groups), ("REFUTES", false, groups)]
            for claim in rng.sample(UNVERIFIABLE, 3):
                text = claim.format(**random_values(rng), it=subject)
                claims.append(("NOT ENOUGH INFO", text, [[[1, None, None, None]]]))
    rng.shuffle(claims)
    rows = [
        {
            "id": number,
            "verifiable": "NOT VERIFIABLE" if label == "NOT ENOUGH INFO" else "VERIFIABLE",
            "label": label,
            "claim": claim,
            "evidence": evidence,
        }
        for number, (label, claim, evidence) in enumerate(claims, 1)
    ]
    (folder / "train.jsonl").write_text(json_lines(rows[150:]), encoding="utf-8")
    (folder / "shared_task_dev.jsonl").write_text(json_lines(rows[:150]), encoding="utf-8")
    with zipfile.ZipFile(folder / "wiki-pages.zip", "w") as dump:
        for number, part in enumerate((pages[:30], pages[30:]), 1):
            name = f"wiki-{number:03}.jsonl"
            dump.writestr(zipfile.ZipInfo(f"wiki-pages/{name}"), json_lines(part))
            dump.writestr(zipfile.ZipInfo(f"__MACOSX/wiki-pages/._{name}"), b"\x00\x05\x16\x07\xff")


def make_fnc(folder, prefix, story_count, first_id, rng):
    bodies, stances, headlines = [], [], []
    for story in range(story_count):
        values = random_values(rng)
        *titles, event = (part.format(**values) for part in EVENTS[story % len(EVENTS)])
        headlines += [(story, title) for title in titles]
        for stance, reports in REPORTS.items():
            rest = [line.format(**random_values(rng)) for line in rng.sample(BACKGROUND, 3)]
            body_id = first_id + len(bodies)
            lead = rng.choice(reports).format(**values, event=event)
            bodies.append((story, body_id, f"{lead}\n\n{' '.join(rest)}"))
            stances += [(title, body_id, stance) for title in titles]
    for story, body_id, _ in bodies:
        others = [title for other, title in headlines if (other - story) % len(EVENTS)]
        stances += [(title, body_id, "unrelated") for title in rng.sample(others, 3)]
    rng.shuffle(stances)
    write_csv(folder / f"{prefix}_stances.csv", [("Headline", "Body ID", "Stance"), *stances])
    body_rows = [("Body ID", "articleBody"), *(body[1:] for body in bodies)]
    write_csv(folder / f"{prefix}_bodies.csv", body_rows)


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def main(folder):
    rng = random.Random(0)
    for name in ("fever", "fnc"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    make_fever(folder / "fever", rng)
    make_fnc(folder / "fnc", "train", 30, 0, rng)
    make_fnc(folder / "fnc", "competition_test", 12, 1000, rng)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
