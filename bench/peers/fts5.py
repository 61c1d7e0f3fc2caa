"""SQLite's FTS5 doing a whole search: the top ten by BM25, their snippets and the count.

usage: fts5.py build DATABASE DOCUMENTS.jsonl | fts5.py time DATABASE JOB.json
"""
import json
import sqlite3
import sys
import time

# Ordering by `rank` lets FTS5 make snippets for the ten winners alone.
TOP = "SELECT location, title, snippet(docs, 2, '[', ']', '…', 32) FROM docs WHERE docs MATCH ? ORDER BY rank LIMIT 10"
COUNT = "SELECT count(*) FROM docs WHERE docs MATCH ?"


def build(db: sqlite3.Connection, path: str) -> int:
    db.executescript("""
        PRAGMA journal_mode = OFF;
        PRAGMA synchronous = OFF;
        CREATE VIRTUAL TABLE docs USING fts5(location UNINDEXED, title, body, tokenize = 'porter unicode61');
        INSERT INTO docs(docs, rank) VALUES ('hashsize', 256000000);
    """)
    with open(path, encoding="utf-8") as lines, db:
        records = map(json.loads, lines)
        added = db.executemany("INSERT INTO docs VALUES (?, ?, ?)", ((r["_id"], r["title"], r["text"]) for r in records))
        db.execute("INSERT INTO docs(docs) VALUES ('optimize')")
    return added.rowcount


def expression(kind: str, words: str) -> str:
    if kind == "phrase":
        return f'"{words}"'
    quoted = [f'"{word}"' for word in words.split()]
    return (" OR " if kind == "or" else " ").join(quoted) + ("*" if kind == "prefix" else "")


def measure(db: sqlite3.Connection, path: str) -> list[dict]:
    db.executescript("PRAGMA mmap_size = 8000000000; PRAGMA cache_size = -262144;")
    with open(path, encoding="utf-8") as file:
        job = json.load(file)
    timings = [{"ms": float("inf")} for _ in job["queries"]]
    for round_number in range(-job["warmUps"], job["passes"]):
        for query, timing in zip(job["queries"], timings):
            began = time.perf_counter()
            match = [expression(**query)]
            db.execute(TOP, match).fetchall()
            (timing["total"],) = db.execute(COUNT, match).fetchone()
            if round_number >= 0:
                timing["ms"] = min(timing["ms"], (time.perf_counter() - began) * 1000)
    return timings


action, database, source = sys.argv[1:]
print(json.dumps({"build": build, "time": measure}[action](sqlite3.connect(database), source)))
