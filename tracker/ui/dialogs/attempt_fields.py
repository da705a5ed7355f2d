"""The fields for one side of a check, and the words of a command that they come down to."""

import re
from collections.abc import Callable, Sequence

from tracker.base.lines import Line
from tracker.base.matching import exact, starting_with
from tracker.base.refusal import Refusal
from tracker.base.text import key, title
from tracker.campaign.draft import Draft
from tracker.campaign.modifiers import Automatic, is_left_out, situation_modifier
from tracker.campaign.ratings import checkable_names, is_attribute, own_names, rating_of
from tracker.campaign.state import Character
from tracker.language.verbs import perform, read_command
from tracker.language.words import quote
from tracker.rules.modifiers import Modifier
from tracker.rules.pack import Pack
from tracker.topics.checks.actions import MakeCheck
from tracker.topics.checks.attempts import Attempt, attempts_of, choice_label
from tracker.topics.sheets.names import DoubtfulSkill, skill_named
from tracker.ui.forms.command_form import command, option, signed
from tracker.ui.forms.fields import ChoiceField, Field, Switch, Switches, TextField

_AS_TYPED = "as typed"
_OWN_MODIFIER = re.compile(r"\s*([+\-−]?\d+)[\s:]*(.*?)\s*(?=[,;]|\s[+\-−]\d|$)[,;]?")


class TargetField(TextField):
    """A number to type, or to step through the game's named targets with ← and →."""

    def __init__(self, pack: Pack, target: int | None) -> None:
        steps = pack.difficulty.steps if pack.difficulty.acts_as == "target" else {}
        self._names = {value: title(name) for name, value in steps.items()}
        ladder = sorted(self._names)
        usual = steps.get(
            pack.difficulty.default or "", ladder[(len(ladder) - 1) // 2] if ladder else 0
        )
        super().__init__(pack.words.target, str(usual if target is None else target), required=True)

    def press(self, key: str) -> bool:
        if key not in ("left", "right") or not re.fullmatch(r"-?\d{1,9}", self.value, re.ASCII):
            return super().press(key)
        now, step = int(self.value), 1 if key == "right" else -1
        onward = [it for it in self._names if (it - now) * step > 0]
        self.set(str(min(onward, key=lambda it: abs(it - now), default=now + step)))
        return True

    def draw(self, width: int, *, focused: bool) -> list[Line]:
        name = next((name for value, name in self._names.items() if str(value) == self.value), "")
        self.aside = [("◂ ▸ ", "accent"), (name, "dim")]
        return super().draw(width, focused=focused)


class AttemptFields:
    def __init__(self, pack: Pack, skill: str, target: int | None = None) -> None:
        self._pack = pack
        self.skill = TextField(pack.words.skill, skill, required=True)
        # Stands in while the field is empty.
        self.usual_skill = ""
        # Beside the other side of an opposed check.
        self.is_narrow = False
        self._level_choice = ChoiceField("Level", ["", *_trained_levels(pack)], shown=_level_text)
        self._level_number = TextField("Rating")
        self.level: Field | None = None
        self.target = TargetField(pack, target) if pack.targets.is_given_by_gm else None
        self.difficulty = _difficulty_field(pack)
        self.choices = {
            name: ChoiceField(title(name), it.options, it.default, shown=_choice_text(pack, name))
            for name, it in pack.choices.items()
        }
        self.applied = Switches("Applied")
        self.also = Switches("Also")
        self.other = TextField("Other", example="+2 fine tools")
        # The outcome of the last `settle`.
        self.attempts: list[Attempt] = []
        self.setup: list[str] = []
        self.subject = ""
        self.words = ""

    @property
    def steppers(self) -> list[Field]:
        """What sets how hard it is. ← and → work on the first."""
        return [*filter(None, (self.target, self.difficulty)), *self.choices.values()]

    def settle(self, draft: Draft, who: Sequence[Character], *, graded: bool = True) -> None:
        """Work out what the fields mean now, on the draft, and bring them up to date."""
        self.attempts, self.setup, self.level = [], [], None
        self._offer_also(draft, who, None)
        name = self._skill_name(draft, who)
        self._offer_also(draft, who, name)
        names = quote(",".join(character.name for character in who))
        self.subject = f"{names} {quote(name)}"
        if len(who) == 1:
            self._give_level(draft, who[0], name)
        words = command(
            self.subject, "untrained" * self.also.is_on(_AS_TYPED), *self._terms(graded)
        )
        automatic = [it for attempt in _attempts(draft, words) for it in attempt.automatic]
        handles = _handles(automatic, is_single=len(who) == 1)
        off = [it for it in self.applied.switched_off() if it in handles.values()]
        self.words = command(words, *(option("without", it) for it in off))
        self.attempts = _attempts(draft, self.words)
        self._offer_applied(handles)
        self.skill.aside = self._skill_aside(name)

    def _skill_name(self, draft: Draft, who: Sequence[Character]) -> str:
        own = [name for character in who for name in own_names(draft.pack, character)]
        typed = self.skill.value or self.usual_skill
        names = [*own, *checkable_names(draft.state, draft.pack)]
        matches = starting_with(typed, names) if typed else list(dict.fromkeys(names))
        self.skill.aside = [(" · ".join(matches), "dim")]
        if not typed:
            raise Refusal("Type the first letters of a skill.")
        insist = self.also.is_on(_AS_TYPED)
        try:
            return skill_named(draft, who, typed, insist=insist)
        except DoubtfulSkill as refusal:
            raise Refusal(f'{refusal.doubt} Correct it, or switch on "New skill".') from None

    def _skill_aside(self, name: str) -> Line:
        completed: Line = [(f"{name}  ", "accent bold")] * (key(name) != key(self.skill.value))
        if len(self.attempts) > 1:
            return completed or [("", "")]
        rating, target = self.attempts[0].rating, self.attempts[0].base_target
        has_own = target is not None and self.target is None
        aim = f" ({target})" if self.is_narrow else f", {self._pack.words.target.lower()} {target}"
        facts = rating.label + aim * has_own
        return [*completed, (facts, "warn" if rating.untrained else "dim")]

    def _give_level(self, draft: Draft, character: Character, name: str) -> None:
        """A skill or attribute that the sheet lacks can be given its level right here."""
        if exact(name, own_names(draft.pack, character)):
            return
        kind = "attribute" if is_attribute(draft.state, draft.pack, character, name) else "skill"
        if kind == "skill" and not rating_of(draft.state, draft.pack, character, name).untrained:
            return
        by_level = kind == "skill" and bool(draft.pack.skills.levels)
        field = self._level_choice if by_level else self._level_number
        self._level_number.hint = "not on the sheet: a number adds it"
        self._level_number.required = kind == "attribute"
        self.level = field
        if field.value:
            self.setup = [f"{kind} {self.subject} {quote(field.value)}"]
            perform(draft, self.setup[0])
        elif kind == "attribute":
            raise Refusal(f"{character.name} has no {name} yet. Give its value under Rating.")

    def _terms(self, graded: bool) -> list[str]:
        also = self.also.on()
        tags = ",".join(it.removeprefix("tag ") for it in also if it.startswith("tag "))
        terms = [option(name, field.value) for name, field in self.choices.items()]
        if graded and self.difficulty and self.difficulty.value != self._pack.difficulty.default:
            terms.append(option("difficulty", self.difficulty.value))
        terms += [option("target", self.target.value)] if self.target else []
        terms += [it.replace(" ", "-") for it in also if it in self._pack.situations]
        return [*terms, option("tags", tags), *_own_modifiers(self.other.value)]

    def _offer_also(self, draft: Draft, who: Sequence[Character], skill: str | None) -> None:
        pack, scene = draft.pack, draft.state.scene
        switches = [
            Switch(name, _situation_text(pack, name), excludes=tuple(it.excludes))
            for name, it in pack.situations.items()
        ]
        specialties = [it for character in who for it in character.specialties.values()]
        tags = {
            tag: value
            for it in specialties
            if exact(it.skill, [skill or ""])
            for tag, value in it.tags.items()
        }
        switches += [
            Switch(f"tag {tag}", f"{title(tag)} {value:+}")
            for tag, value in tags.items()
            if not exact(tag, scene.tags if scene else ())
        ]
        typed = self.skill.value
        # Only where the name would otherwise be refused, or taken for a longer one.
        is_completed = skill is not None and key(skill) != key(typed) and len(typed) > 3
        if typed and (skill is None or is_completed or self.also.is_on(_AS_TYPED)):
            switches.append(Switch(_AS_TYPED, "New skill, as typed"))
        self.also.offer(switches)

    def _offer_applied(self, handles: dict[Modifier, str]) -> None:
        switches: dict[str, Switch] = {}
        for attempt in self.attempts:
            for it in attempt.automatic:
                modifier, handle = it.modifier, handles[it.modifier]
                is_off = is_left_out(it, attempt.terms.without)
                if modifier in attempt.modifiers or (is_off and modifier.value):
                    label = str(modifier) if len(self.attempts) == 1 else modifier.label
                    tone = "secret" if modifier.secret else "good" if modifier.value > 0 else "warn"
                    mark = "*" if modifier.secret else ""
                    switches[handle] = Switch(handle, mark + label, on_at_first=True, tone=tone)
        self.applied.offer(switches.values())


def _attempts(draft: Draft, words: str) -> list[Attempt]:
    action = read_command(draft, f"check {words}")
    assert isinstance(action, MakeCheck)
    return attempts_of(draft, action.request)


def _handles(automatic: Sequence[Automatic], *, is_single: bool) -> dict[Modifier, str]:
    """What `without=` is to call each: its label, or its id where the label means others too."""
    handles = {}
    for it in automatic:
        label = it.modifier.label
        is_shared = sum(bool(exact(label, other.names)) for other in automatic) > 1
        by_id = is_single and is_shared and it.modifier.source in it.names
        handles[it.modifier] = it.modifier.source if by_id else label
    return handles


def _own_modifiers(typed: str) -> list[str]:
    """`+2 fine tools, -1 rain` as words of a command."""
    if _OWN_MODIFIER.sub("", typed).strip() or not re.match(r"$|[+\-−]?\d", typed):
        raise Refusal("Under Other, give numbers, each with a reason if you like: +2 fine tools")
    return [
        signed(number) + (f":{quote(label)}" if label else "")
        for number, label in _OWN_MODIFIER.findall(typed)
    ]


def _trained_levels(pack: Pack) -> list[str]:
    return [name for name, it in pack.skills.levels.items() if it.rating != pack.skills.untrained]


def _level_text(level: str) -> str:
    return title(level) or "Not on the sheet"


def _choice_text(pack: Pack, name: str) -> Callable[[str], str]:
    return lambda chosen: choice_label(pack, name, chosen)


def _situation_text(pack: Pack, name: str) -> str:
    changes = pack.situations[name].resources
    price = ", ".join(f"{number:+} {resource}" for resource, number in changes.items())
    return str(situation_modifier(pack, name)) + (f" ({price})" if price else "")


def _difficulty_field(pack: Pack) -> ChoiceField | None:
    rules = pack.difficulty
    if not rules.steps or rules.acts_as == "target":
        return None

    def shown(step: str) -> str:
        is_modifier = rules.acts_as == "modifier" and rules.steps.get(step)
        return f"{title(step)} {rules.steps[step]:+}" if is_modifier else title(step) or "Plain"

    steps = pack.difficulties() if rules.default else ["", *pack.difficulties()]
    return ChoiceField(pack.words.difficulty, steps, rules.default, shown=shown)
