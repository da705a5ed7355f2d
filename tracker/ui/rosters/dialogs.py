"""The ways in from the main screen. What reads files is loaded only when one is opened."""

from tracker.ui.desk import Desk


def open_import(desk: Desk) -> None:
    from tracker.ui.rosters.source_chooser import SourceChooser

    desk.stage.open(SourceChooser(desk))


def open_export(desk: Desk) -> None:
    from tracker.ui.rosters.export_form import RosterExportForm

    desk.stage.open(RosterExportForm(desk))
