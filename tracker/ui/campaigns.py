"""The first screen: the user's campaigns, the last played one selected."""

from functools import partial
from pathlib import Path

from tracker.base.lines import Line, toned
from tracker.base.text import counted
from tracker.rules import loading
from tracker.storage.campaigns import Listing, create_campaign, list_campaigns
from tracker.storage.examples import own_copy_of_example
from tracker.table import Table, local_now
from tracker.ui import drawing
from tracker.ui.dialogs.settings import show_repair
from tracker.ui.forms.fields import ChoiceField, TextField
from tracker.ui.forms.form import Form, Rows
from tracker.ui.forms.picker import Option, Picker
from tracker.ui.main.screen import open_campaign
from tracker.ui.stage import Stage
from tracker.ui.view import View


def switch_to(stage: Stage, folder: Path) -> None:
    table = Table(folder)
    stage.quit()
    open_campaign(stage, table)


class CampaignList(View):
    def __init__(self, stage: Stage, saves: Path) -> None:
        self._stage = stage
        self._saves = saves
        self._listings = list_campaigns(saves)
        self._cursor = 0

    def press(self, key: str) -> None:
        stage = self._stage
        chosen = self._listings[self._cursor] if self._listings else None
        if key in ("q", "escape"):
            stage.quit()
        elif key == "n" or (key == "enter" and not chosen):
            stage.open(NewCampaign(stage, self._saves))
        elif key == "d":
            stage.open(Picker(stage, "An example of which game?", self._examples, "play it"))
        elif key == "enter" and chosen:
            switch_to(stage, chosen.folder)
        elif key == "F" and chosen:
            show_repair(stage, chosen.folder)
            self._listings = list_campaigns(self._saves)
            self._cursor = [it.folder for it in self._listings].index(chosen.folder)
        elif (cursor := drawing.moved(self._cursor, key, len(self._listings))) is not None:
            self._cursor = cursor

    def click(self, target: str) -> None:
        if target.startswith("campaign="):
            self._cursor = int(target.removeprefix("campaign="))
            self.press("enter")

    def _examples(self) -> list[Option]:
        def play(pack: str) -> None:
            switch_to(self._stage, own_copy_of_example(self._saves, pack))

        return [Option([(_game_name(it), "")], partial(play, it)) for it in loading.built_in_ids()]

    def draw(self, width: int, height: int) -> list[Line]:
        inner, listings = width - 4, self._listings
        head = [toned(drawing.fit([(" gm-tracker", "heading")], width), "strip")]
        where = drawing.wrap([("In ", "dim"), (str(self._saves), "")], inner)
        problem = listings[self._cursor].problem if listings else ""
        notes = [[], *drawing.wrap([(problem, "bad")], inner)] if problem else []
        room = height - 5 - len(where) - len(notes)
        line_of = partial(_listing_line, width=inner - 2)
        rows = drawing.list_rows(
            listings, line_of, inner, room, cursor=self._cursor, target="campaign"
        )
        empty = drawing.wrap(
            [("No campaigns yet. Press n to create one, or d for a demo.", "accent")], inner
        )
        lines = [*where, [], *(rows if listings else empty), *notes]
        keys = [("Enter", "Resume")] if listings else []
        keys += [("F", "Repair")] if problem else []
        keys += [("n", "New campaign"), ("d", "Demo"), ("q", "Quit")]
        foot = [[(" ", ""), *drawing.hints(keys, width - 2)]] * self._stage.is_top(self)
        return [*head, *drawing.box("Campaigns", lines, width, height - 1 - len(foot)), *foot]


def _listing_line(listing: Listing, width: int) -> Line:
    played = f"{listing.last_played.astimezone():%Y-%m-%d %H:%M}"
    facts = f" {listing.rules:13}  {counted(listing.sessions, 'session'):12}  {played}"
    right: Line = [(" cannot be opened", "bad")] if listing.problem else [(facts, "dim")]
    return drawing.spread(
        [(listing.label, "name")], drawing.crop(right, width * 2 // 3), min(width, 100)
    )


def _game_name(pack: str) -> str:
    return loading.built_in(pack).pack.name


class NewCampaign(Form):
    enter_does = "create it"

    def __init__(self, stage: Stage, saves: Path) -> None:
        super().__init__(stage, "New campaign")
        self._saves = saves
        self._name = TextField("Name", example="Thursday nights", required=True)
        self._game = ChoiceField("Game", loading.built_in_ids(), shown=_game_name)

    def rows(self) -> Rows:
        return [[self._name], [self._game]]

    def preview(self, width: int) -> list[Line]:
        return [[(loading.built_in(self._game.value).pack.summary, "dim")]]

    def submit(self) -> None:
        folder = create_campaign(self._saves, self._name.value, self._game.value, local_now())
        switch_to(self.stage, folder)
