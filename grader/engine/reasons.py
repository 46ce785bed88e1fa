"""Every reason to send a sheet to a person. Programs rely on the codes, so a code never changes."""

from grader.engine.prose import Text


class Reason(Text):
    """A message that says why a sheet needs review, with the stable code of its kind."""

    __slots__ = ("code",)

    def __init__(self, code: str, message: str, /, **arguments: object) -> None:
        super().__init__(message, **arguments)
        self.code = code

    def about(self, /, **arguments: object) -> "Reason":
        """This reason, with values for the places in its message."""
        return Reason(self.code, self.message, **arguments)


# The code of each problem for which a file is refused.
REFUSED = "file_refused"

# Reading the file
NO_WORK_FOUND = Reason("no_work_found", "No work that could be read was found in this file.")
ONLY_A_PICTURE = Reason(
    "only_a_picture", "This is a photo, a scan or another file that only a person can read."
)
NO_ANSWERS = Reason("no_answers", "The sheet has no answers.")
UNREADABLE_VALUE = Reason("unreadable_value", "{id}: “{text}” could not be read: {why}.")
MORE_UNREADABLE_VALUES = Reason("more_unreadable_values", "More values could not be read: {ids}.")
MISALIGNED_CELLS = Reason(
    "misaligned_cells",
    "The cells do not line up with the header; a decimal comma or a stray quotation mark may be"
    " to blame. Lines: {lines}.",
)
UNKNOWN_ENTRIES = Reason(
    "unknown_entries", "These entries have no place in this exercise, and were not marked: {ids}."
)
UNCONNECTED_VALUES = Reason(
    "unconnected_values",
    "These values do not join up with the rest of the work, and were not marked: {ids}.",
)
UNPLACED_NUMBERS = Reason(
    "unplaced_numbers", "Some numbers could not be placed. Their lines or cells: {spots}."
)
VALUES_IN_A_PICTURE = Reason(
    "values_in_a_picture", "Values are missing, and may be in a picture that was handed in."
)
VALUE_UNDER_ANOTHER_NAME = Reason(
    "value_under_another_name",
    "The right value is written under another name, beside a wrong one: {ids}.",
)
COLUMN_MEANING_UNCLEAR = Reason(
    "column_meaning_unclear",
    "“{title}” is wrong throughout if it means {name}, yet no later value shows that. It may "
    "stand for something else.",
)
UNKNOWN_COLUMNS = Reason(
    "unknown_columns",
    "Some columns have no known title, and their numbers do not show what they are.",
)
TWO_READINGS = Reason(
    "two_readings",
    "The file can be read in two ways, which are marked differently. It was read with {first}; "
    "it could be read with {second}.",
)
UNNUMBERED_STEPS = Reason(
    "unnumbered_steps",
    "A step is missing, and the others have no numbers, so they may be misplaced.",
)
ROUND_MAY_BE_A_SUMMARY = Reason(
    "round_may_be_a_summary", "The last round has no calculations. It may be a summary of the work."
)
SAMPLES_OUT_OF_ORDER = Reason(
    "samples_out_of_order", "The samples are not taken in the exercise's order."
)

# Following the work
TOO_LITTLE_CALCULATION = Reason(
    "too_little_calculation",
    "Too few of the calculations follow from the sheet's own numbers. They may be invented, "
    "misread, or another exercise's.",
)
SLIP_OR_NO_CALCULATION = Reason(
    "slip_or_no_calculation",
    "{id} is a zero or a copy, and no calculation comes after it. It was scored as the end of the "
    "work, but it may be an honest slip.",
)
GIVENS_DIFFER = Reason(
    "givens_differ",
    "Several givens differ from this exercise's. The work may be for another exercise, or have "
    "been misread.",
)
UNDEFINED_VALUE = Reason(
    "undefined_value",
    "The sheet's own numbers give no value at {id}, so marking went on from the right one.",
)
UNWRITTEN_ROUNDING = Reason(
    "unwritten_rounding",
    "{id} was marked wrong, but rounding that the sheet does not show might explain it.",
)
FAR_TOO_MANY_ROUNDS = Reason(
    "far_too_many_rounds", "The work has far more rounds than the exercise needs."
)
TOO_MANY_WAYS = Reason(
    "too_many_ways", "The work can be followed in too many ways to try them all."
)
WORK_CUT_SHORT = Reason(
    "work_cut_short", "A mistake removed most of the work, so little could be checked."
)
CHOSEN_VALUES_MISSING = Reason(
    "chosen_values_missing", "The work cannot be followed without the chosen values {ids}."
)
CHOSEN_VALUES_UNSOLVABLE = Reason(
    "chosen_values_unsolvable", "The exercise cannot be solved from the chosen initial values."
)
CHOSEN_VALUES_TRIVIAL = Reason(
    "chosen_values_trivial",
    "The chosen initial values leave a part of the exercise with nothing to do.",
)

# Several files, and exams
FILE_NOT_OPENED = Reason(
    "file_not_opened", "The file {name} could not be opened, and may hold work."
)
FILE_WITHOUT_WORK = Reason(
    "file_without_work", "Values are missing, and nothing could be read in {names}."
)
FILES_DISAGREE = Reason("files_disagree", "These files differ about the same steps: {names}.")
VALUES_IN_EARLIER_WORK = Reason(
    "values_in_earlier_work", "Values are missing, and may be in an earlier hand-in."
)
VALUES_IN_AN_UNDECIDED_FILE = Reason(
    "values_in_an_undecided_file",
    "Values are missing, and may be in a file whose owner is unclear.",
)
UNKNOWN_TASK = Reason("unknown_task", "The work under task {number} fits no exercise here.")
TASK_NEEDS_A_MARK = Reason("task_needs_a_mark", "Task {number} is to be marked by a person.")
CHOICE_UNCLEAR = Reason("choice_unclear", "It is not clear which option “{text}” means.")
CHOICE_NOT_FOUND = Reason(
    "choice_not_found", "No choice was found, but the work may show it in another way."
)
TASK_WITHOUT_ITS_LETTER = Reason(
    "task_without_its_letter",
    "The tasks are shuffled, so a correction must begin with its task's letter, as in taskA. "
    "These were not used: {ids}.",
)

# Which variant the work is for
TASKS_NOT_KNOWN = Reason(
    "tasks_not_known",
    "The work has no variant code, so it is not certain which tasks it had, or in what order.",
)
VARIANT_NOT_NAMED = Reason(
    "variant_not_named",
    "The work names no student and no variant, so it was marked against the spec's own numbers.",
)
MISTYPED_CODE = Reason("mistyped_code", "The variant code {code} is mistyped.")
CODE_OF_ANOTHER_SPEC = Reason(
    "code_of_another_spec", "The variant {code} is of another spec, or this one has been edited."
)
CODE_DIFFERS = Reason("code_differs", "The work has the variant code {code}, not {own}.")
CODE_NOT_ISSUED = Reason("code_not_issued", "The variant {code} was not issued to {id}.")
CODE_NOT_IN_CLASS = Reason(
    "code_not_in_class",
    "The variant {code} was not drawn from any id in the gradebook or the roster.",
)
CODE_NOT_THEIRS = Reason("code_not_theirs", "The variant {code} was not issued to this student.")
CODE_OF_A_GROUP = Reason(
    "code_of_a_group", "The variant {code} is a group's, but each student had their own sheet."
)
MAY_BE_ANOTHER_VARIANT = Reason(
    "may_be_another_variant",
    "So many values are wrong for no clear cause that it may be another variant.",
)
CLASSMATES_VARIANT = Reason("classmates_variant", "It is not clear which variant this work is for.")

# Whose work it is
NAMES_ANOTHER_STUDENT = Reason("names_another_student", "The sheet names another student: {id}.")
STUDENT_UNKNOWN = Reason(
    "student_unknown", "It gets no grade until you say whose it is with “student”."
)
OWNER_UNCLEAR = Reason("owner_unclear", "It is not clear whose work this is.")
NO_SIGN_OF_A_STUDENT = Reason(
    "no_sign_of_a_student", "Nothing in its name or inside it says whose it is."
)
SIGNS_FIT_NOBODY = Reason("signs_fit_nobody", "No sign of whose it is names a student: {signs}.")
SIGNS_DISAGREE = Reason("signs_disagree", "The signs of whose it is disagree: {signs}.")
SIGNS_FIT_SEVERAL = Reason(
    "signs_fit_several", "The signs of whose it is fit several students: {signs}."
)
SHARED_BY_TWO_USERS = Reason(
    "shared_by_two_users", "The work of several users of the LMS fits one student: {name}."
)
ASSIGNED_TO_NOBODY = Reason(
    "assigned_to_nobody", "You gave it to “{name}”, which fits no one student."
)
SEVERAL_HAND_INS = Reason("several_hand_ins", "One student has several hand-ins: {names}.")
OUTDATED_OVERRIDE = Reason(
    "outdated_override",
    "The work has changed since its override was written, so that was not used. If it still "
    "holds, give it “work: {digest}”.",
)
