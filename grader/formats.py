"""The formats and languages of documents. Light, so that `--help` can list them at once."""

from typing import Literal, TypeAlias, get_args

REPORT_FORMATS = ("text", "md", "html", "pdf", "json")
SHEET_FORMATS = ("md", "html", "pdf", "csv", "xlsx", "yaml")
SUFFIXES = {
    "text": ".txt",
    "md": ".md",
    "html": ".html",
    "pdf": ".pdf",
    "json": ".json",
    "csv": ".csv",
    "xlsx": ".xlsx",
    "yaml": ".yaml",
}
PHOTOS = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".gif", ".bmp", ".tif", ".tiff")

Language: TypeAlias = Literal["en", "pl", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def has_decimal_comma(language: str) -> bool:
    return language != "en"
