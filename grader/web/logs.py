"""Logs as JSON, a line each."""

import json
import logging
from datetime import UTC, datetime
from traceback import extract_tb


class JsonLines(logging.Formatter):
    """Of an exception only its kind and place, since its message may quote a student's answer."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": str(record.msg),  # without its arguments, for the same reason
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = extract_tb(error.__traceback__)[-12:]
            line["error"] = type(error).__name__
            line["at"] = [f"{frame.filename}:{frame.lineno}" for frame in frames]
        return json.dumps(line)


def note(
    event: str, level: int = logging.INFO, error: BaseException | None = None, **fields: object
) -> None:
    logging.getLogger("grader").log(level, event, exc_info=error, extra={"fields": fields})
