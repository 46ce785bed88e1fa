"""One pass over a sheet: a follower that takes the procedure down the student's branches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.engine.answers import Answer
from grader.engine.decisions import NO, YES, AnyOrder, AtLimit
from grader.engine.events import Line, Place
from grader.engine.expressions import Value
from grader.engine.forms import Turn
from grader.marking.judging import Judge
from grader.marking.readings import Reading


class Fork(NamedTuple):
    """A branch at which the student may have gone another way than the pass did."""

    line: Line
    others: Sequence[Value]
    # Whether the other way is to stop although the student's own numbers say go on.
    breaks_off: bool = False


class Following:
    """`forced` sets, by id, the way to take at some forks."""

    def __init__(self, judge: Judge, forced: Mapping[str, Value]) -> None:
        self.judge = judge
        self.forced = forced
        self.ways: list[Value | None] = []  # for each line, the branch taken there
        self.forks: list[Fork] = []
        self._task = judge.task
        self._answers = judge.task.sheet.answers

    def take(self, line: Line) -> None:
        self.ways.append(None)
        self.judge.judge(line, self.judge.options(line), self._answers.get(line.id))

    def branch(self, line: Line) -> Value:
        judge = self.judge
        options, answer = judge.options(line), self._answers.get(line.id)
        if isinstance(line.expr, AnyOrder):
            options = self._in_the_keys_order(line, options, answer)
        if answer is None and self._is_left_empty(line, options):
            answer = Answer("", ())
        if line.ends_run and (turn := self._turn_ended_by(line)):
            options += judge.after_rounding(options)
            if line.also is not None:
                other_test = judge.readings.work_out(line.by_formula(line.also))
                options += [options[0].with_value(YES) for each in other_test if each.value == YES]
            return self._end_turn(line, turn, options, answer)
        if answer is None or answer.value is None:
            options += judge.after_rounding(options)
            way = self._go(line, [option.value for option in options])
            taken = self._learn_from(way, options)
            judge.judge(line, taken, answer)
        else:
            # A wrong decision has two readings, and the student may have acted on either.
            judge.judge(line, options, answer)
            readings = judge.readings.of[-1]
            way = self._go(line, [reading.value for reading in readings])
            taken = [reading for reading in readings if reading.value == way] or list(readings)
            if len(readings) > 1 and way == answer.value:
                judge.readings.carried.add(line.index)
        known = self._task.exercise.key.by_id.get(line.id)
        if taken[0].tainted and (known is None or known.result != way):
            judge.readings.diverted = True
        return way

    def goes_beyond(self, place: Place) -> bool:
        return any(turn.place == place for turn in self._task.worked_turns)

    def _in_the_keys_order(
        self, line: Line, options: list[Reading], answer: Answer | None
    ) -> list[Reading]:
        """The key's rows are in the student's order. An empty table has no other order to try."""
        known, table = self._task.exercise.key.by_id.get(line.id), line.place[:-1]
        options = sorted(options, key=lambda each: known is None or each.value != known.result)
        places = () if answer else self._task.sheet.places
        is_worked = answer or any(place[:-1] == table for place in places)
        return options if is_worked else options[:1]

    def _is_left_empty(self, line: Line, options: Sequence[Reading]) -> bool:
        """An empty box, or a dash, beside other values is the usual way to write an empty set."""
        return (
            line.cell.is_set
            and options[0].value == ()
            and line.place in self._task.sheet.places
            and self._task.exercise.asks_line(line)
        )

    def _go(self, line: Line, ways: Sequence[Value], *, breaks_off: bool = False) -> Value:
        """Take the first of the possible ways, unless another is forced."""
        way = self.forced.get(line.id, ways[0])
        if len(ways) > 1 and (others := [other for other in dict.fromkeys(ways) if other != way]):
            self.forks.append(Fork(line, others, breaks_off))
        self.ways.append(way)
        return way

    def _learn_from(self, way: Value, options: list[Reading]) -> list[Reading]:
        taken = [option for option in options if option.value == way] or options
        self.judge.readings.learn(options, taken)
        return taken

    def _turn_ended_by(self, line: Line) -> Turn | None:
        turns = self._task.exercise.form.turns_of(line.id)
        return turns[-1] if turns and turns[-1].place == line.place else None

    def _end_turn(
        self, line: Line, turn: Turn, options: list[Reading], answer: Answer | None
    ) -> Value:
        """The work itself shows whether a student went on, whatever they wrote."""
        judge, number, exercise = self.judge, turn.number, self._task.exercise
        worked, last = self._task.worked_beside(turn), self._task.last_in_key(turn)
        known = exercise.key.by_id.get(line.id)
        key_stops_here = known is not None and known.result == YES
        valid = [option.value for option in options]
        went_on = (
            number + 1 in worked
            or any(number < later <= last for later in worked)
            or not self._answers.keys().isdisjoint(exercise.form.rest_of_turn(line.id))
        )
        may_stop = YES in valid
        if went_on:
            way = self._go(line, [NO])
        elif key_stops_here or (number > last and number in worked):
            # Nobody owes more turns than the key has, though unasked ones may have been worked.
            way = self._go(line, [YES] if type(line.expr) is AtLimit else [YES, *valid])
            options, may_stop = [*options, options[0].with_value(YES)], True
        elif number not in worked:
            way = self._go(line, valid)
        elif may_stop and not (answer and answer.value == NO and NO in valid):
            way = self._go(line, [YES, *valid])
        else:
            way = self._go(line, [NO, YES], breaks_off=True)
        evident = number in worked and (
            went_on or (way == YES and may_stop and self._round_is_finished())
        )
        # No sheet asks for a condition, but work that goes on against it shows a mistake.
        defies_a_condition = went_on and NO not in valid and line.cell.kind.skill is None
        if answer is None and evident and (exercise.asks_line(line) or defies_a_condition):
            answer = Answer("", way)
        self._learn_from(way, options)
        judge.judge(line, options, answer)
        if (way == YES) != key_stops_here and judge.wrong:
            judge.readings.diverted = True
            if judge.wrong[-1].line is line and judge.wrong[-1].written == way:
                judge.readings.carried.add(line.index)
        return way

    def _round_is_finished(self) -> bool:
        """False if the round's last step has missing values and nothing written."""
        is_step, worked = self._task.exercise.form.is_step, self._task.sheet.places
        earlier = reversed(self.judge.judgements)
        last = next((each for each in earlier if each.verdict and is_step(each.line.place)), None)
        return last is None or last.line.place in worked
