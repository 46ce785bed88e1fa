"""Traces and results as JSON, on one line each."""

import json

from grader.engine.events import Event
from grader.marking.results import Result
from grader.marking.score import Item
from grader.rendering.explanations import message
from grader.rendering.feedback import item_reason
from grader.rendering.writer import Writer
from grader.specs.exercise import Trace

FORMAT = 1
_ENCODER = json.JSONEncoder(check_circular=False)


def trace_json(trace: Trace) -> str:
    return _dumped(
        {
            "format": FORMAT,
            "variant": trace.exercise.code,
            "model": trace.exercise.model.name,
            "converged": trace.converged,
            "events": [_event(event) for event in trace.events],
        }
    )


def result_json(result: Result, writer: Writer) -> str:
    reasons = [*map(str, result.problems), *map(writer.write, result.review_reasons)]
    return _dumped(
        {
            "format": FORMAT,
            "source": result.source,
            "student": result.student,
            "variant": result.exercise.code,
            "status": result.status,
            "score": result.score,
            "points": result.points,
            "marks": [mark._asdict() for mark in result.marks],
            "mistakes": [
                {
                    "kind": mistake.kind,
                    "code": mistake.code,
                    "at": mistake.at,
                    "message": message(result, mistake, writer),
                }
                for mistake in result.mistakes
            ],
            "items": [_item(item, writer) for item in result.items],
            "reading": list(map(writer.write, result.sheet.account)),
            "attachments": result.sheet.attachments,
            "reasons": reasons,
            "reason_codes": result.reason_codes,
            "notes": [*reasons, *map(writer.write, result.notes)],
        }
    )


def _event(event: Event) -> dict[str, object]:
    after = event.line.after
    return {
        "id": event.id,
        "kind": event.kind,
        "value": event.value,
        "decision": event.decision,
        "asked": event.asked,
        "inputs": event.inputs,
        "after": None if after is None else after.id,
    }


def _item(item: Item, writer: Writer) -> dict[str, object]:
    return {
        "code": item.code,
        "amount": item.amount,
        "possible": None if item.possible is None else float(item.possible),
        "reason": writer.markup(item_reason(item)),
        "lost_at": item.lost_at,
    }


def _dumped(data: dict[str, object]) -> str:
    # Plain ASCII survives any console, pipe and locale.
    return _ENCODER.encode(data) + "\n"
