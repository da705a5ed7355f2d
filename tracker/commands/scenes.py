"""Scenes, their consequences, and scenes prepared ahead."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.matching import exact, pick
from tracker.base.refusal import Refusal
from tracker.base.text import key, valid_name
from tracker.campaign import events as ev
from tracker.campaign.state import Character, Effect, Scene
from tracker.commands import effects
from tracker.commands.conditions import Strength, take_skill, take_strength
from tracker.commands.draft import Draft
from tracker.commands.names import characters_named
from tracker.commands.verbs import parse, perform, verb
from tracker.commands.words import Words, first_word, quote, whole_number

TOPIC = "Scenes"


@verb(
    TOPIC,
    "scene NAME [tags=a,b]",
    "Starts a scene, with whatever was prepared for it. What lasts for a scene ends.",
)
def scene(draft: Draft, words: Words) -> None:
    name = valid_name(words.text(), "scene's name")
    prepared = exact(name, draft.state.prepared)
    _start(draft, Scene(prepared or name, parse_tags(words.option("tags") or "")))
    if prepared is None:
        return
    commands = draft.state.prepared[prepared]
    draft.emit(ev.Prepared(prepared, commands, (), started=True), secret=True)
    for number, command in enumerate(commands, 1):
        try:
            perform(draft, command)
        except Refusal as refusal:
            raise Refusal(
                f"The prepared command `{command}` was refused. {refusal} "
                f"To start without it: drop scene {quote(prepared)} line={number}"
            ) from None


def _start(draft: Draft, new: Scene) -> None:
    draft.emit(ev.SceneStarted(new))
    effects.end_scene(draft)


def parse_tags(typed: str) -> tuple[str, ...]:
    tags = (valid_name(tag, "tag") for tag in typed.split(",") if tag.strip())
    return tuple({key(tag): tag for tag in tags}.values())


@verb(TOPIC, "tags [a,b]", "Sets the tags of the running scene, or clears them.")
def tags(draft: Draft, words: Words) -> None:
    running = draft.state.scene
    if running is None:
        raise Refusal("No scene is running. Start one: scene NAME tags=a,b")
    draft.emit(ev.TagsSet(running, replace(running, tags=parse_tags(words.text()))))


@verb(
    TOPIC,
    "consequence NAME [±N] [who=WHO] [skill=S] [for=SPAN] [secret] [untrained]",
    "Adds a consequence: on everyone unless who=, for the scene unless for=.",
)
def consequence(draft: Draft, words: Words) -> None:
    name, strength = valid_name(words.name("NAME")), take_strength(draft.pack, words)
    who = everyone_or(draft, words.option("who") or "everyone")
    effect = new_consequence(draft, name, who, strength)
    effect = replace(effect, skill=take_skill(draft, words, who), secret=words.flag("secret"))
    effects.start(draft, effects.timed(draft, effect, words.option("for")))


def everyone_or(draft: Draft, typed: str) -> list[Character]:
    """Empty for `everyone`, which also takes in whoever comes later."""
    return [] if exact(typed, ["everyone"]) else characters_named(draft.state, typed)


def new_consequence(
    draft: Draft, name: str, who: Sequence[Character], strength: Strength | None
) -> Effect:
    value, kind = strength or (0, draft.pack.usual_kind)
    ids = tuple(character.id for character in who)
    return Effect(draft.new_id(), "consequence", name, ids, value, kind, lasts="scene")


@verb(TOPIC, "resolve NAME [who=WHO] [skill=S]", "Ends the consequences of that name.")
def resolve(draft: Draft, words: Words) -> None:
    running, typed = draft.state.consequences(), words.text()
    if not typed:
        raise words.refusal("NAME is missing.")
    name = pick(typed, (effect.name for effect in running), "consequence")
    found = [effect for effect in running if key(effect.name) == key(name)]
    if who := words.option("who"):
        ids = {character.id for character in everyone_or(draft, who)}
        found = [effect for effect in found if set(effect.who) == ids]
    if skill := words.option("skill"):
        found = [it for it in found if key(it.skill or "none").startswith(key(skill))]
    if not found:
        raise Refusal(f"No {name} has just that who= and skill=. Leave them out to end every one.")
    for effect in found:
        effects.change(draft, "cleared", effect, None)


@verb(
    TOPIC,
    "prepare SCENE COMMAND",
    "Keeps a command, secret until it runs as that scene starts. What it makes is then public, "
    "unless it says hidden or secret.",
)
def prepare(draft: Draft, words: Words) -> None:
    typed, command = first_word(words.as_typed())
    if not command:
        raise words.refusal("COMMAND is missing.")
    found, _ = parse(command)
    if found.stands_alone or not found.logs or found.name in ("scene", "prepare", "drop"):
        raise Refusal(f"`{found.name}` cannot be prepared. Prepare NPCs, consequences or clocks.")
    name = exact(typed, draft.state.prepared) or valid_name(typed, "scene's name")
    before = draft.state.prepared.get(name, ())
    if len(before) >= limits.PREPARED_COMMANDS:
        raise Refusal(f"{name} has {limits.PREPARED_COMMANDS} commands, which is the limit.")
    _rehearse(draft.scratch(), name, before, command)
    draft.emit(ev.Prepared(name, before, (*before, command)), secret=True)


def _rehearse(scratch: Draft, name: str, earlier: Sequence[str], command: str) -> None:
    """A slip is better refused during the week than with four players waiting."""
    _start(scratch, Scene(name))
    for line in earlier:
        try:
            perform(scratch, line)
        except Refusal:
            continue  # It held when it was prepared, and may again when the scene starts.
    perform(scratch, command)


def drop_prepared(draft: Draft, typed: str, line: str | None) -> None:
    name = pick(typed, draft.state.prepared, "prepared scene")
    before = draft.state.prepared[name]
    number = whole_number(line, "line=", 1, len(before)) if line else 0
    after = before[: number - 1] + before[number:] if number else ()
    draft.emit(ev.Prepared(name, before, after), secret=True)
