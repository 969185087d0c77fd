"""Brings a model of an earlier format up to the present one. No weight is changed or lost."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from autofold.stored import stored_strings

Entries = Mapping[str, Any]


def migrated(arrays: Entries, metadata: Entries) -> tuple[Entries, Entries]:
    if metadata["format"] == 1 and metadata["kind"] == "scorer":
        names = _format_1_features()
        features = [name for group in stored_strings(metadata, "groups") for name in names[group]]
        # Its network had one round, in which a block did not read what lies inside it.
        only_round = {name: arrays[name][None] for name in ("own", "relatives", "average", "context_bias")}
        return {**arrays, **only_round, "inside": np.zeros_like(only_round["own"])}, {**metadata, "features": features}
    return arrays, metadata


def _format_1_features() -> dict[str, list[str]]:
    """Format 1 knew a scorer's features only by their places in their groups."""

    def each(prefixes: str, names: str) -> list[str]:
        return [f"{prefix}_{name}" for prefix in prefixes.split() for name in names.split()]

    kinds = """header imports doc comment type class anonymous method constructor initializer lambda loop if else try
        catch finally switch case block array string section fields signature"""
    signals = """call statement assignment arithmetic logic comparison indexing member_access comma number string
        annotation branch alternative loop jump return throw guarded creation type_test null truth_value self inherited
        primitive void boolean public protected private static final abstract interface enumeration subtyping logging
        assertion failure override deprecation test comment comment_word doc_tag doc_markup doc_inherited sentence
        commented_code blank_line"""
    shape = """lines own_lines depth descendants peers earlier_peers larger_peers lines_before_in_parent
        lines_after_in_parent gap_above size_among_peers share_of_file own_share_of_file share_of_peers share_of_parent
        place_in_file place_in_parent place_among_peers rank_among_peers"""
    file = """foldable_share room_at_half doc_share lines content_lines callables docs
        test assertion override static loop arithmetic"""
    prose = "prose_words words_in_tags prose_words_per_line words_per_line bytes_per_line"
    dense = "call statement assignment arithmetic string self throw logging assertion blank_line comment_word doc_tag"
    mentions = """callers caller_lines mentions_in_prose own_local_calls local_calls callee_lines calls_of_own_name
        overloads share_of_overloads"""
    similarity = """body_like_previous head_like_previous body_like_head body_like_partner body_like_member_head
        body_like_file body_like_type_head body_like_type_doc head_like_file head_like_type_head head_like_type_doc
        closest_earlier closest_later alike_earlier alike_later"""
    topics = """share_of_code_topic share_of_documentation_topic share_of_licence_topic share_of_project_topic
        share_of_file_topic surprise coverage exclusive_coverage coverage_per_line exclusive_coverage_per_line
        unique_words distinct_words tokens file_topic_per_line"""
    return {
        "kind": each("is", kinds),
        "shape": shape.split(),
        "file": each("file", file) + each("type", "interface enumeration abstract subtyping failure"),
        "signals": each("head own whole", signals),
        "prose": prose.split() + each("density", dense),
        "mentions": mentions.split(),
        "similarity": similarity.split(),
        "topics": each("own whole", topics),
    }
