"""The graded model in scikit-learn: a linear SVM for the area, and ridge regressions for the grade.

Usage: graded_sklearn.py STORE LAST_TRAINING_YEAR [LAST_TEST_YEAR] [--plain]

It reads the lemmas and grades that sigleg has stored, and builds the same features. It is spared the
held-out fit that places sigleg's cut-off, and saves nothing. With --plain it has only tf-idf of the
text and of the title, and one regression.
"""
import itertools
import json
import re
import sqlite3
import sys

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC

ROLES = ["commencement", "revocation", "consequential", "amendment"]

plain = "--plain" in sys.argv
store, last_trained, *last_tested = [word for word in sys.argv[1:] if word != "--plain"]
rows = sqlite3.connect(store).execute(
    """SELECT year, title, title_lemmas, summary_lemmas, grade, area FROM grades JOIN documents ON key = document
       WHERE year <= ? OR (year <= ? AND summary_lemmas != '') ORDER BY year""",
    (int(last_trained), int((last_tested or [0])[0])),
).fetchall()
years, titles, title_lemmas, summary_lemmas, grades, areas = zip(*rows)
grades, areas = np.array(grades), np.array(areas)
trained = sum(year <= int(last_trained) for year in years)


def encoded(vectoriser, texts):
    known = vectoriser.fit_transform(texts[:trained])
    return sparse.vstack([known, vectoriser.transform(texts[trained:])]) if len(texts) > trained else known


def tf_idf(texts, **options):
    return encoded(TfidfVectorizer(min_df=2, sublinear_tf=True, dtype=np.float32, **options), texts)


def phrases(texts):
    return tf_idf(texts, tokenizer=str.split, token_pattern=None, lowercase=False, ngram_range=(1, 2))


def terms(lists):
    return tf_idf(lists, analyzer=lambda given: given)


def form(year, title, role, words):
    kind = (re.findall(r"\b(?:regulations|order|rules|scheme)\b", title) or ["other"])[-1]
    brackets = str(min(4, title.count("(")))
    number = re.search(r"\bno\.? ?(\d+)", title)
    acts = [int(act) for act in re.findall(r"\bact (\d{4})", title)]
    return [
        role, kind, role + kind, brackets, role + brackets,
        *(f"words {n}" for n in (4, 5, 6, 8, 10, 13, 16) if words > n),
        *(f"{role} number {n}" for n in (0, 1, 2, 3, 5, 8) if number and int(number[1]) > n),
        *(f"{role} age {n}" for n in (-99, 0, 1, 2, 4) if acts and year - max(acts) > n),
    ]


def ridge(blocks, targets, alpha):
    design = sparse.hstack(blocks, format="csr")
    return Ridge(alpha=alpha, solver="sparse_cg", tol=0.01).fit(design[:trained], targets[:trained]).predict(design)


texts = [f"{title} {summary}" for title, summary in zip(title_lemmas, summary_lemmas)]
text, title = phrases(texts), phrases(title_lemmas)
both = sparse.hstack([text, 0.6 * title], format="csr")
svm = LinearSVC(C=1, dual=True, tol=0.1, random_state=1).fit(both[:trained], areas[:trained])
margins = svm.decision_function(both)

if plain:
    scores = ridge([both], grades, 1.5)
else:
    own = [re.sub(r"\([^()]*\) act\b", "act", title.lower()) for title in titles]
    roles = [next((role for role in ROLES if role in title), "principal") for title in own]
    words = [lemmas.split() for lemmas in title_lemmas]
    pairs = terms([list(itertools.combinations(sorted({*title[:30]} - {"the", "and", "of"}), 2)) for title in words])
    by_role = terms([[role + word for word in text.split()] for role, text in zip(roles, texts)])
    opening = phrases([" ".join(lemmas.split()[:8]) for lemmas in summary_lemmas])
    forms = encoded(CountVectorizer(analyzer=lambda given: given), list(map(form, years, own, roles, map(len, words))))
    shares = softmax(4.5 * margins, axis=1)
    shares = sparse.csr_matrix(np.where(shares < 0.02, 0, shares))
    by_area = [0.2 * shares.multiply((np.array(roles) == role)[:, None]) for role in [*ROLES, "principal"]]
    common = [0.15 * forms, 0.2 * shares, *by_area]
    scores = ridge([text, 0.4 * title, 0.3 * opening, 0.5 * pairs, 0.6 * by_role, *common], grades**1.5, 2)
    ridge([title, 0.6 * pairs, *common], grades**1.5, 2)

result = {"rows": trained}
if last_tested:
    from sklearn.metrics import roc_auc_score

    result["auc"] = roc_auc_score(grades[trained:] >= 2, scores[trained:])
    result["areaRight"] = np.mean(svm.classes_[margins[trained:].argmax(1)] == areas[trained:])
print(json.dumps(result))
