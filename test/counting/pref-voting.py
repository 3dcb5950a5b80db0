"""Answers the elections on standard input with pref-voting. scripts/check-counting.js compares the answers with ours."""
import json
import random
import sys

from pref_voting.grade_methods import majority_judgement, score_voting
from pref_voting.grade_profiles import GradeProfile
from pref_voting.iterative_methods import instant_runoff_put
from pref_voting.margin_based_methods import beat_path_defeat
from pref_voting.profiles_with_ties import ProfileWithTies
from pref_voting.proportional_methods import stv_meek, stv_scottish


def profile_of(election):
    ballots = election["ballots"]
    rankings = [{option: place + 1 for place, rank in enumerate(ballot["ranks"]) for option in rank} for ballot in ballots]
    profile = ProfileWithTies(rankings, [ballot["weight"] for ballot in ballots], list(range(election["options"])))
    # Without this, a ballot would say nothing about the options that it leaves out.
    profile.use_extended_strict_preference()
    return profile


def count_strict(election):
    profile, seats = profile_of(election), election["seats"]
    return {
        "irv": instant_runoff_put(profile),
        "stv": stv_scottish(profile, num_seats=seats, rng=random.Random(0)),
        # With its own tolerance, it spends thousands of iterations on noise.
        "meek": stv_meek(profile, num_seats=seats, tol=1e-8, max_iter=100),
    }


def count_weak(election):
    profile = profile_of(election)
    return sorted(beat_path_defeat(profile, strength_function=profile.support).edges)


def count_graded(election):
    profile = GradeProfile([dict(enumerate(ballot)) for ballot in election["ballots"]], list(range(election["grades"])))
    return {"total": score_voting(profile, evaluation_method="sum"), "judgment": majority_judgement(profile)}


counters = {"strict": count_strict, "weak": count_weak, "graded": count_graded}
answers = {kind: [counters[kind](election) for election in elections] for kind, elections in json.load(sys.stdin).items()}
json.dump(answers, sys.stdout, default=int)
