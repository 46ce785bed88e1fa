"""Which accepted values earn nothing, and when a loss is limited."""

import pytest

import grader
from grader.marking.credit import Loss
from tests.contract.student import Student
from tests.marking.cases import (
    FOUR_SAMPLES,
    FOUR_STEPS,
    adaline,
    codes,
    lost,
    one_input,
    only,
    step,
    sums,
    with_slips,
)
from tests.sheets import exercise, key, lecture, marked, mistakes, without
from tests.simulated.rounding import Habit
from tests.simulated.student import work


class TestResultsWithoutWorking:
    vote = grader.load("knn/vote")
    decisions = only(key(vote), ["1.neighbours", "1.class", "2.neighbours", "2.class"])

    def test_together_they_earn_a_fifth(self):
        result = grader.grade(self.vote, self.decisions)
        assert (result.status, result.score) == ("graded", pytest.approx(0.2))
        assert (result.items[-1].code, result.items[-1].lost_at) == (
            "no_working",
            [*self.decisions],
        )

    def test_one_distance_of_six_is_no_working(self):
        result = grader.grade(self.vote, self.decisions | only(key(self.vote), ["1.1.d", "2.1.d"]))
        assert result.score == pytest.approx(0.2 + 0.6 / 6)

    def test_a_case_that_is_worked_in_full_keeps_its_share_beside_them(self):
        sheet = without(key(self.vote), "1.") | self.decisions
        assert grader.grade(self.vote, sheet).score == pytest.approx(0.5 + 0.2)

    def test_numbers_that_were_not_asked_for_are_not_missed(self):
        spec = lecture(epochs=1, epoch_error="none", ask=["y"])
        assert grader.grade(spec, without(key(spec), "1.4")).score == 0.75

    def test_a_number_without_its_working_counts_among_them(self):
        spec = grader.load("knn/price")
        predictions = {id: value for id, value in key(spec).items() if id.endswith("prediction")}
        assert grader.grade(spec, predictions).score == pytest.approx(0.2)


class TestCalculationsThatAMistakeMadeTrivial:
    # The joints are 0.08 and 0.32, and the evidence is 0.4.
    bayes = exercise(
        {"model": "bayes"},
        classes=[
            {"name": "A", "prior": 0.2, "likelihood": 0.4},
            {"name": "B", "prior": 0.8, "likelihood": 0.4},
        ],
    )

    @pytest.mark.parametrize(
        ("joint1", "evidence", "posteriors", "trivial"),
        [
            (0.08, 1, (0.08, 0.32), ["posterior1", "posterior2"]),
            (0.08, 2, (0.04, 0.16), []),
            (0, 0.32, (0, 1), ["evidence", "posterior1"]),
            (1, 1.32, (0.758, 0.242), []),
        ],
    )
    def test_a_quotient_of_zero_or_by_one(self, joint1, evidence, posteriors, trivial):
        sheet = {"joint": (joint1, 0.32), "evidence": evidence, "posterior": posteriors}
        result = grader.grade(self.bayes, {f"classify.1.{id}": v for id, v in sheet.items()})
        assert len(marked(result, "wrong")) == 1
        assert lost(result, Loss.TRIVIAL) == [f"classify.1.{name}" for name in trivial]

    @pytest.mark.parametrize(("x", "trivial"), [(3, ["1.2.s"]), (0, [])])
    def test_a_sum_of_the_bias_alone_unless_the_keys_is_too(self, x, trivial):
        # The first sample makes w = 5 − 2 and b = 4 − 1, but w is written as 0.
        spec = one_input((2, -1), (x, 1), weight=5, bias=4)
        result = grader.grade(spec, {"1.1.s": 14, "1.1.w1": 0, "1.1.b": 3, "1.2.s": 3})
        assert (marked(result, "wrong"), lost(result, Loss.TRIVIAL)) == (["1.1.w1"], trivial)

    def test_one_product_that_is_left_still_takes_work(self):
        result = grader.grade(FOUR_STEPS, key(FOUR_STEPS) | {"1.2.w1": 0, "1.3.s": 7})
        assert (marked(result, "follow_through"), lost(result, Loss.TRIVIAL)) == (["1.3.s"], [])

    def test_an_error_of_an_output_that_slipped_to_zero(self):
        spec = adaline((1, 1), weights=[0.3])
        result = grader.grade(spec, step("1.1", s=0, e=1, w1=0.4))
        assert lost(result, Loss.TRIVIAL) == ["1.1.e"]

    def test_a_zero_that_later_work_arrives_at_is_no_cause(self):
        # The weight should be 5 − 2. From the wrong 4, the next update rightly gives 0.
        spec = one_input((2, -1), (4, -1), (3, 1), weight=5, bias=4)
        sheet = step("1.1", s=14, w1=4, b=3) | step("1.2", s=19, w1=0, b=2) | {"1.3.s": 2}
        result = grader.grade(spec, sheet)
        assert (marked(result, "wrong"), lost(result, Loss.TRIVIAL)) == (["1.1.w1"], [])

    def test_the_limit_for_one_slip_does_not_give_them_back(self):
        # The sign turns a ReLU unit off, so its δ and gradients are 0 and its weights stay.
        spec = grader.load("backprop/relu")
        sheet = Student(spec, slips={"1.1.s1_2": lambda right, _: -3 * right}).work().answers
        result = grader.grade(spec, sheet)
        blank = grader.grade(spec, without(sheet, *lost(result, Loss.TRIVIAL)))
        assert (len(lost(result, Loss.TRIVIAL)), result.score) == (7, blank.score)

    def test_nor_does_a_wrong_rule(self):
        sheet = {"joint": (0.4, 0.4), "evidence": 0.8, "posterior": (0.5, 0.5), "class": "A"}
        result = grader.grade(self.bayes, {f"classify.1.{id}": v for id, v in sheet.items()})
        assert (codes(result), result.score) == (["prior_left_out"], pytest.approx(40 / 70))

    def test_an_epoch_error_is_not_reduced_by_outputs_that_are_rightly_zero_or_wrongly_one(self):
        # The weight becomes 5 − 2, so the second pass has the sums −3, −6 and 3.
        spec = one_input(
            (-1, 0), (-2, 1), (1, 1), weight=5, activation="unipolar", epoch_error=None
        )
        slip = {"1.2.check_s": 6, "1.2.check_y": 1, "1.error": 0}
        result = grader.grade(spec, key(spec) | slip)
        assert (marked(result, "wrong"), lost(result, Loss.TRIVIAL)) == (["1.2.check_s"], [])

    def test_a_wrong_zero_stays_the_cause_while_it_is_copied_on(self):
        spec = one_input((2, -1), (3, 1), (4, 1), weight=5, bias=4)
        sheet = key(spec) | {"1.1.w1": 0, "1.2.s": 3, "1.3.s": 3}
        result = grader.grade(spec, without(sheet, "1.2.w", "1.3.w", "final"))
        assert lost(result, Loss.TRIVIAL) == ["1.2.s", "1.3.s"]


def test_a_skill_that_a_mistake_left_nothing_of_earns_nothing():
    # 2·(−5) calls for an update. With the sign lost, none is due.
    spec = one_input((2, 1), (-3, 1), weight=-5, marking={"shares": {"updates": 1}})
    result = grader.grade(spec, {"1.1.s": 10, "1.1.y": 1, "1.2.s": 15})
    assert [(item.code, item.exact, item.possible) for item in result.items][2] == ("updates", 0, 1)
    assert result.score == 0


@pytest.mark.parametrize("shares", [{}, {"updates": 1}])
def test_a_skill_that_a_valid_rounding_leads_past_is_not_due(shares):
    spec = one_input((1, -1), weight=0.004, decimals=2, marking={"shares": shares})
    assert grader.grade(spec, {"1.1.s": "0.00", "1.1.y": -1}).score == 1


class TestOneSlip:
    # The checks are three epoch errors and take the whole score, so each error is worth a third.
    lopsided = lecture(marking={"shares": {"checks": 100}}, ask=["s", "w1", "error"])
    sheet = key(lopsided) | {"1.error": "4"}

    @pytest.mark.parametrize(
        "spoiled",
        [without(sheet, "1.1.s"), sheet | {"1.1.s": "?!"}, with_slips(sheet, ["1.1.s"])],
        ids=["missing", "unreadable", "wrong"],
    )
    def test_the_limit_is_for_work_with_nothing_else_amiss(self, spoiled):
        assert grader.grade(self.lopsided, spoiled).score == pytest.approx(2 / 3)

    def test_a_second_slip_that_cost_nothing_does_not_lift_the_limit(self):
        result = grader.grade(self.lopsided, self.sheet | {"1.1.check_s": "77"})
        assert (len(result.mistakes), result.score) == (2, 0.85)
        assert [result.was_charged(each) for each in result.mistakes] == [False, True]

    @pytest.mark.parametrize(("more", "score"), [({}, 0.85), ({"1.4.s": 77}, 0.7)])
    def test_a_miscopied_given_is_a_slip_like_any_other(self, more, score):
        spec = lecture(epochs=1, epoch_error="none", marking={"shares": {"sums": 1}})
        assert grader.grade(spec, key(spec) | {"1.1.x1": 4, "1.1.s": 14} | more).score == score

    def test_too_few_digits_in_two_steps_cost_no_more(self):
        spec = exercise(FOUR_SAMPLES, marking={"shares": {"sums": 1}})
        result = grader.grade(spec, key(spec) | {"1.1.s": 0.8, "1.2.s": 0.1})  # 0.77 and 0.113
        assert (codes(result), result.score) == (["too_coarse"], 0.85)

    def test_nothing_is_given_back_for_a_loss_of_just_the_limit(self):
        spec = lecture(marking={"shares": {"checks": 45, "sums": 55}}, ask=["s", "w1", "error"])
        result = grader.grade(spec, self.sheet)
        assert (result.score, result.items[-1].code) == (0.85, "checks")


class TestMisconceptions:
    def test_two_cost_three_quarters_of_three_quarters(self):
        sheet = work(FOUR_SAMPLES, rules=["update_sign", "bias_left_out"]).answers()
        result = grader.grade(exercise(FOUR_SAMPLES), sheet)
        assert (sorted(codes(result)), result.score) == (["bias_left_out", "update_sign"], 9 / 16)
        at = {each.code: {id[4:] for id in each.at} for each in result.mistakes}
        assert at == {"bias_left_out": {"s"}, "update_sign": {"w1", "w2", "b"}}
        assert not any(each.rivals for each in result.mistakes)

    def sheet(self):
        """The sums lack the bias, which turns no output."""
        sums_without_bias = {"1.1.s": 5, "1.2.s": 12, "1.3.s": 2, "1.4.s": -3}
        return key(FOUR_STEPS) | sums_without_bias

    def test_a_value_by_the_right_rule_is_not_held_against_the_student(self):
        result = grader.grade(FOUR_STEPS, self.sheet() | {"1.4.s": -1})
        assert (codes(result), result.score) == (["bias_left_out"], 0.75)

    def test_a_slip_beside_the_rule_is_charged_too(self):
        result = grader.grade(FOUR_STEPS, self.sheet() | {"1.4.s": -77})
        assert codes(result) == ["bias_left_out", "unexplained"]
        assert result.score == pytest.approx(0.75 * (1 - 40 / 85 / 4))

    def test_a_rule_that_breaks_as_many_values_as_it_mends_is_not_named(self):
        result = grader.grade(FOUR_STEPS, self.sheet() | {"1.3.s": 4, "1.4.s": -1})
        assert [mistake.kind for mistake in result.mistakes] == ["slip", "slip"]

    def test_work_that_a_rule_cuts_short_is_scaled(self):
        # Without the bias no update is due, so one epoch is worked of three.
        rows = [{"x": [x], "target": 1} for x in (2, 3)]
        spec = lecture(samples=rows, weights=[2], bias=-90, stop={"max_epochs": 3})
        sheet = {"1.1.s": 4, "1.2.s": 6, "1.1.check_s": 4, "1.2.check_s": 6, "1.error": 0}
        sheet |= {f"1.{t}.{y}": 1 for t in (1, 2) for y in ("y", "check_y")}
        result = grader.grade(spec, sheet)
        assert (codes(result), result.score) == (["bias_left_out"], pytest.approx(0.7 / 2 * 0.75))

    def test_a_rule_is_found_after_slips_that_come_first(self):
        result = grader.grade(FOUR_STEPS, with_slips(self.sheet(), ["1.1.s", "1.1.w1"]))
        assert mistakes(result)[0] == ("misconception", "bias_left_out", sums(4)[1:])


class TestTooFewDigits:
    spec = exercise(FOUR_SAMPLES, decimals=4)

    def sheet(self, decimals):
        return work(
            FOUR_SAMPLES | {"decimals": decimals}, habit=Habit("half_up", "short")
        ).answers()

    @pytest.mark.parametrize("decimals", [1, 2, 3])
    def test_a_sheet_that_keeps_fewer_pays_for_one_value(self, decimals):
        result = grader.grade(self.spec, self.sheet(decimals))
        assert (codes(result), marked(result, "wrong")) == (["too_coarse"], [])
        assert (result.items[-1].code, result.items[-1].lost_at) == (
            "too_coarse",
            result.mistakes[0].at[:1],
        )

    def test_a_moments_care_does_not_spoil_the_habit(self):
        sheet = self.sheet(2)
        sheet["1.1.w1"] = "0.153"  # 0.13 + 0.1·0.23·1
        result = grader.grade(self.spec, sheet)
        assert (codes(result), marked(result, "wrong")) == (["too_coarse"], [])

    def test_a_slip_on_such_a_sheet_is_told_apart(self):
        result = grader.grade(self.spec, self.sheet(2) | {"1.4.s": "7.77"})
        assert (codes(result), marked(result, "wrong")) == (
            ["too_coarse", "unexplained"],
            ["1.4.s"],
        )
        assert "1.4.s" not in result.mistakes[0].at

    def test_the_habit_is_a_lone_slip_and_costs_no_more(self):
        spec = exercise(FOUR_SAMPLES, decimals=4, marking={"shares": {"sums": 1}})
        sheet = {id: f"{float(value):.2f}" for id, value in key(spec).items()}
        result = grader.grade(spec, sheet | only(key(spec), ["1.1.w1", "1.1.b"]))
        assert codes(result) == ["too_coarse"]
        assert result.score >= 0.85


class TestValuesThatWereNotAsked:
    def test_a_carried_slip_that_changes_no_asked_value_is_free(self):
        spec = lecture(epochs=1, epoch_error="none", ask=["y"])
        result = grader.grade(spec, key(spec) | {"1.2.w2": 2, "1.3.s": 9})
        assert (marked(result, "wrong"), result.score) == (["1.2.w2"], 1)

    def test_only_a_slip_before_the_last_changed_value_is_charged(self):
        spec = lecture(epochs=1, epoch_error="none", ask=["s"])
        sheet = key(spec) | {"1.1.w1": 3, "1.2.s": 18, "1.2.w1": 0, "1.2.w2": 2, "1.3.s": 12}
        sheet |= {"1.4.s": 4, "1.4.w1": 50, "final.w1": 50}
        result = grader.grade(spec, sheet)
        assert marked(result, "wrong") == ["1.1.w1", "1.2.w2", "1.4.w1"]
        assert lost(result, Loss.WRONG) == ["1.1.w1", "1.2.w2"]

    def test_a_slip_that_was_not_carried_is_free_beside_one_that_was(self):
        spec = lecture(epochs=1, epoch_error="none", ask=["s"])
        result = grader.grade(spec, key(spec) | {"1.1.w1": 77, "1.2.w2": 2, "1.3.s": 9, "1.4.s": 0})
        assert lost(result, Loss.WRONG) == ["1.2.w2"]

    @pytest.mark.parametrize(("ask", "skill"), [("1.1.y", "sums"), ("1.2.b", "updates")])
    def test_it_is_charged_to_its_own_skill_or_else_the_largest(self, ask, skill):
        spec = lecture(epochs=1, epoch_error="none", ask=["s", ask])
        result = grader.grade(spec, key(spec) | {"1.2.w2": 2, "1.3.s": 9, "1.4.s": 0})
        assert [item.code for item in result.items if item.tally and item.tally.lost] == [skill]

    def test_it_is_not_charged_to_the_first_weights_that_the_student_chose(self):
        spec = lecture(epochs=1, weights="student", bias="student", ask=["1.3.s"])
        sheet = step("start", w1=2, w2=3, b=3) | {"1.2.w2": 2, "1.3.s": 9}
        assert lost(grader.grade(spec, sheet), Loss.WRONG) == ["1.2.w2"]

    def test_a_slip_that_saves_only_unasked_work_is_free(self):
        # Acting on the wrong output starts the next epoch before the second sample.
        spec = one_input((1, 1), (-2, 1), weight=5, order="restart", ask=["1.1.s"])
        result = grader.grade(spec, step("1.1", s=5, y=-1, w1=6))
        assert (marked(result, "wrong"), lost(result, Loss.WRONG)) == (["1.1.y"], [])

    def test_a_slip_that_saves_asked_work_is_charged(self):
        spec = lecture(ask=["s"])
        result = grader.grade(spec, without(key(spec), "3.") | {"2.error": 0, "2.stop": "yes"})
        assert lost(result, Loss.WRONG) == ["2.error"]
