"""Writing the sheets, solutions and answers of a whole class, each as one file."""

from collections.abc import Sequence
from pathlib import Path

from svmlessons.questions import folders, fonts, seeds
from svmlessons.questions.answer_table import answers_csv
from svmlessons.questions.markup import HTML, format_named
from svmlessons.questions.sources import Copy, Sources


def write(folder: Path, sources: Sources, copies: Sequence[Copy], halves: Sequence[bool]) -> None:
    """`halves` says, for each half to write, whether it is the solutions."""
    names = [copy.name for copy in copies]
    obstacle = fonts.obstacle(sources.heading, names, sources.font)
    files = seeds.files(sources.seed)
    files["answers.csv"] = answers_csv(names, [copy.questions for copy in copies])
    for solutions in halves:
        stem = "solutions" if solutions else "sheets"
        print(f"Setting the {stem}.", flush=True)
        files[f"{stem}.html"] = sources.web_page(copies, solutions=solutions).encode()
        if not obstacle:
            files[f"{stem}.tex"] = sources.class_latex(copies, solutions=solutions).encode()
    for file, content in files.items():
        folders.create(folder / file, content)
    span = f", from {names[0]} to {names[-1]}" if names[0] != names[-1] else ""
    print(f"Wrote {len(names)} variants to {folder}{span}.")
    if "sheets.html" in files:
        or_latex = "" if obstacle else ", or compile sheets.tex"
        print(f"Open sheets.html in a browser and print it{or_latex}. Keep the rest secret.")
    if obstacle:
        print(f"The LaTeX files are left out. The HTML files do not need them. {obstacle}")
    if sources.is_edited(format_named("latex", sources.font)) and not sources.is_edited(HTML):
        print(
            "Your changes to the LaTeX template are not in the HTML files. To add them, run "
            "copy_templates(), edit sheet.html.jinja, and write the sheets again."
        )
