import numpy as np
import pytest

from autofold.models.shipped import topic_model
from autofold.text.words import keys_of
from autofold.topics.bags import Bags
from autofold.topics.inference import infer_file, infer_project
from autofold.topics.model import Topic
from autofold.training.topics import sampler as sampler_module
from autofold.training.topics.priors import fit_asymmetric, fit_symmetric
from autofold.training.topics.sampler import Sampler
from promises import read
from samples import EXAMPLE

PROJECTS, FILES, WORDS = 6, 25, 20
MIXTURES = [[0.5, 0, 0, 0.25, 0.25], [0, 0.7, 0, 0.1, 0.2], [0, 0, 1, 0, 0]]


def planted_words(topic, project=0, file=0):
    """Each topic has words of its own, and the keys are plain numbers."""
    block = {Topic.PROJECT: 3 + project, Topic.FILE: 3 + PROJECTS + 1 + project * FILES + file}.get(topic, topic)
    return range(block * WORDS, block * WORDS + (5 if topic == Topic.FILE else WORDS))


def planted_file(random, project, file):
    voices = np.array([Topic.LICENCE, *[Topic.DOCUMENTATION, Topic.CODE] * 5])
    tokens = [
        (region, random.choice(planted_words(topic, project, file)))
        for region, voice in enumerate(voices)
        for topic in random.choice(len(Topic), 30, p=MIXTURES[voice])
    ]
    pairs, count = np.unique(tokens, axis=0, return_counts=True)
    keys, word = np.unique(pairs[:, 1], return_inverse=True)
    return Bags(pairs[:, 0], word, count, voices, keys.astype(np.uint64), np.zeros(len(keys), int))


@pytest.fixture(scope="module")
def corpus():
    random = np.random.default_rng(1)
    return [[planted_file(random, project, file) for file in range(FILES)] for project in range(PROJECTS)]


def trained(corpus, iterations=80):
    sampler = Sampler(corpus, seed=0)
    for _ in range(iterations):
        sampler.iterate()
    return sampler


@pytest.fixture(scope="module")
def sampler(corpus):
    return trained(corpus)


def top(keys, counts, count=WORDS):
    return set(keys[np.argsort(-counts)[:count]].tolist())


def test_the_sampler_recovers_planted_topics(corpus, sampler):
    for topic in Topic.CODE, Topic.DOCUMENTATION, Topic.LICENCE:
        assert top(sampler.keys, sampler.background_counts[:, topic]) == set(planted_words(topic))
    for project in range(PROJECTS):
        own = sampler.entry_project == project
        found = top(sampler.keys[sampler.entry_word[own]], sampler.entry_counts[own])
        assert found == set(planted_words(Topic.PROJECT, project))
    places = [(project, file) for project in range(PROJECTS) for file in range(FILES)]
    recovered = [
        len(top(corpus[project][file].keys, counts, 5) & set(planted_words(Topic.FILE, project, file)))
        for (project, file), counts in zip(places, sampler.file_counts(), strict=True)
    ]
    assert np.mean(recovered) > 4.8


def test_inference_recovers_the_topics_of_an_unseen_project(sampler):
    random, model = np.random.default_rng(2), sampler.model()
    files = [planted_file(random, PROJECTS, file) for file in range(FILES)]
    project = infer_project(model, files)
    assert top(project.keys, project.probabilities[:-1]) == set(planted_words(Topic.PROJECT, PROJECTS))

    def project_words_in_file_topic(project_topic):
        is_project_word = np.isin(files[0].keys, planted_words(Topic.PROJECT, PROJECTS))
        return infer_file(model, files[0], project_topic).file_topic[is_project_word].sum()

    assert project_words_in_file_topic(project) < 0.1 < project_words_in_file_topic(None)
    found = files[0].keys[infer_file(model, files[0], project).top_words(5)]
    assert set(found.tolist()) == set(planted_words(Topic.FILE, PROJECTS, 0))


def test_the_number_of_cores_does_not_change_the_result(corpus, monkeypatch):
    on_all_cores = trained(corpus, 3)
    monkeypatch.setattr(sampler_module, "core_count", lambda: 1)
    assert np.array_equal(trained(corpus, 3).background_counts, on_all_cores.background_counts)


def test_priors_are_recovered_from_counts():
    random = np.random.default_rng(3)
    prior = np.array([0.6, 0.2, 0.05])
    counts = random.multinomial(60, random.dirichlet(prior, 4000))
    assert fit_asymmetric(counts, np.ones(3)) == pytest.approx(prior, rel=0.15)
    counts = random.multinomial(2000, random.dirichlet(np.full(300, 0.1), 20))
    assert fit_symmetric(counts.ravel(), counts.sum(axis=1), 300, 1.0) == pytest.approx(0.1, rel=0.15)


def test_the_shipped_backgrounds_are_code_documentation_and_licence():
    probabilities = topic_model().probabilities_of(keys_of(["string", "param", "license"]))
    assert probabilities[:3].argmax(axis=0).tolist() == [Topic.CODE, Topic.DOCUMENTATION, Topic.LICENCE]


def test_a_file_topic_is_free_of_generic_words():
    reading = read(EXAMPLE)
    words = set(reading.syntax.tokens.words.spellings(np.argsort(-reading.topics.file_counts)[:12]))
    assert {"attempt", "delay"} <= words
    assert not words & {"the", "get", "string", "param", "java", "exception", "license"}
