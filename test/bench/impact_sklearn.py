"""The impact model's grid on scikit-learn, on every core. Usage: impact_sklearn.py ROWS.jsonl lbfgs|liblinear|dual"""
import json
import sys
from itertools import combinations, product

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

rows = [json.loads(line) for line in open(sys.argv[1])]
solver = {"solver": "liblinear", "dual": True} if sys.argv[2] == "dual" else {"solver": sys.argv[2]}
years = np.array([row["year"] for row in rows])
hits = np.array([row["hits"] for row in rows])
is_test = years == years.max()
training = [row for row, held in zip(rows, is_test) if not held]


def features_of(row):
    crossed = [f"{name}={row[name]}" for name in ("department", "location", "type")]
    crossed += [name for name in ("amendment", "laid") if row[name]]
    names = crossed + [f"{a} {b}" for a, b in combinations(crossed, 2)] + [f"subject={row['subject']}"]
    days = (np.datetime64("2042-12-01") - np.datetime64(row["made"])).astype(int)
    return {**dict.fromkeys(names, 1), "age": np.tanh(days / (5 * 365.25))}


categories = DictVectorizer().fit(map(features_of, training)).transform(map(features_of, rows))
categories.indices, categories.indptr = categories.indices.astype("int32"), categories.indptr.astype("int32")
bigrams = TfidfVectorizer(
    ngram_range=(2, 2), stop_words="english", token_pattern="[a-z]{2,}", max_features=10_000, smooth_idf=False
)
seen = bigrams.fit_transform(row["text"] for row in training)
unseen = bigrams.transform(row["text"] for row, held in zip(rows, is_test) if held)
text = sparse.vstack([seen, unseen]).tocsr()[np.argsort(np.argsort(is_test, kind="stable"))]


def test_auc(matrix, positive):
    random = np.random.default_rng(1)
    classes = [[np.flatnonzero((years == year) & (positive == label)) for label in (0, 1)] for year in set(years[~is_test])]
    best = (-1, None)
    for _ in range(15):
        drawn = [random.permutation(own)[: min(map(len, pair))] for pair in classes for own in pair]
        development = np.concatenate([own[: round(len(own) / 5)] for own in drawn])
        train = np.concatenate([own[round(len(own) / 5) :] for own in drawn])
        model = LogisticRegression(C=0.9, max_iter=1000, **solver).fit(matrix[train], positive[train])
        recall = model.predict(matrix[development])[positive[development]].mean()
        best = max(best, (recall, model), key=lambda pair: pair[0])
    return roc_auc_score(positive[is_test], best[1].decision_function(matrix[is_test]))


cells = product([categories, text, sparse.hstack([categories, text]).tocsr()], range(4), [4, 9, 14, 19])
aucs = Parallel(n_jobs=-1)(delayed(test_auc)(matrix, hits[:, variant] > k) for matrix, variant, k in cells)
print(json.dumps({"auc": np.mean(aucs)}))
