"""Mean F1 over given splits. Usage: provisions_sklearn.py TASK.json cart|svm|svm-bigrams [PROCESSES, default all]"""
import json
import sys

import numpy as np
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import f1_score
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

task, learner = json.load(open(sys.argv[1])), sys.argv[2]
longest = 2 if learner == "svm-bigrams" else 1
counts = CountVectorizer(token_pattern=r"\S+", ngram_range=(1, longest)).fit_transform(task["lemmas"])
truths = np.array(task["truths"])


def mean_f1(held):
    texts = np.asarray((counts[~held] > 0).sum(axis=0)).ravel()
    known = counts[:, texts >= longest]
    if learner == "cart":
        weighted = normalize(known.multiply(np.log((~held).sum() / texts[texts > 0])).tocsr())
        model, train = DecisionTreeClassifier(random_state=0), weighted[~held].tocsc()
    else:
        weighted = TfidfTransformer(sublinear_tf=longest > 1).fit(known[~held]).transform(known)
        model, train = LinearSVC(class_weight="balanced"), weighted[~held]
    return np.mean(
        [f1_score(truth[held], model.fit(train, truth[~held]).predict(weighted[held])) for truth in truths if truth[held].any()]
    )


processes = int(sys.argv[3]) if len(sys.argv) > 3 else -1
scores = Parallel(n_jobs=processes)(delayed(mean_f1)(np.array(held) == 1) for held in task["draws"])
print(json.dumps({"f1": np.mean(scores)}))
