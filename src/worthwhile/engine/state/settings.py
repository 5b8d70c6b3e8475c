"""Settings. They live in the ledger; a file or an argument changes only what it names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, ValidationError

from worthwhile.attention.settings import AttentionSettings
from worthwhile.core.agent_settings import ModelPrices, QuotaShares
from worthwhile.core.amounts import UNLIMITED, Amounts, Name, NotAFlag, Share
from worthwhile.core.budgets import Budget, Ceiling
from worthwhile.core.errors import InputError
from worthwhile.core.events import Event, Fact, canonical, digest
from worthwhile.core.held_labels import HeldLabels, LabelChanges
from worthwhile.core.model import Frozen, FrozenDict, describe, suggestion
from worthwhile.core.relations import Kind
from worthwhile.core.steering import Corrections, Matches, Preferences, Steering
from worthwhile.core.times import Duration, ZoneName
from worthwhile.engine.state.variant import ONLY_FORKS, Variant
from worthwhile.estimates.estimate import DOLLARS_ONLY, Estimator
from worthwhile.estimates.priors import Assumptions, Priors
from worthwhile.motives.exploration.settings import ExplorationSettings
from worthwhile.motives.settings import ConcernSettings
from worthwhile.persona.settings import PersonaSettings

NO_RESERVES: dict[Kind, float] = FrozenDict(exploration=0.0, repair=0.0, exploitation=0.0)
Ceilings = Annotated[dict[Name, Ceiling], AfterValidator(FrozenDict)]
Stated = dict[str, Any]
"""Some of the settings, in their JSON form."""


class Settings(Frozen):
    budget: Budget = FrozenDict()
    capacity: Ceilings = FrozenDict()
    timezone: ZoneName = "UTC"
    lease: Duration = timedelta(minutes=30)
    max_per_task: Ceilings = FrozenDict()
    keep: Amounts = FrozenDict()
    prices: Amounts = DOLLARS_ONLY
    model_prices: ModelPrices = FrozenDict()
    max_quota: QuotaShares = FrozenDict()
    assume: Assumptions = FrozenDict()
    held_labels: LabelChanges = FrozenDict()
    prefer: Preferences = FrozenDict()
    never: Matches = ()
    corrections: Corrections = FrozenDict()
    cut_offs: bool = True
    max_unreviewed: Annotated[int, Field(ge=1), NotAFlag] = 20
    write_back: tuple[Literal["pr", "issue"], ...] = ()
    seed: Annotated[int, NotAFlag] = 0
    reserves: Annotated[dict[Kind, Share], AfterValidator(FrozenDict)] = NO_RESERVES
    concerns: ConcernSettings = Field(default_factory=ConcernSettings)
    exploration: ExplorationSettings = Field(default_factory=ExplorationSettings)
    attention: AttentionSettings = Field(default_factory=AttentionSettings)
    persona: PersonaSettings = Field(default_factory=PersonaSettings)
    variant: Variant | None = None
    """How a fork differs from its original. It is None for a mind that is not a fork."""

    @cached_property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @cached_property
    def steering(self) -> Steering:
        return Steering(self.prefer, self.never, self.corrections)

    def refuse_if_fork(self, work: str) -> None:
        if self.variant is not None:
            raise InputError(f"this mind is a fork, and a fork never {work}; use its original")


class SettingsChanged(Fact):
    TYPE = "settings_changed"
    STIMULUS = True

    settings: Stated
    """All of the settings after the change."""
    file: Stated
    """What the settings file said when it was last read."""


@dataclass
class Configuration:
    stated: Stated = field(default_factory=dict)
    file: Stated = field(default_factory=dict)
    digest: str = ""

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.stated)

    @cached_property
    def estimator(self) -> Estimator:
        settings = self.settings
        caps = {name: size for name, size in settings.max_per_task.items() if size != UNLIMITED}
        return Estimator(Priors(settings.assume, settings.budget), settings.prices, caps)

    @cached_property
    def held_labels(self) -> HeldLabels:
        return HeldLabels(self.settings.held_labels)

    def apply(self, fact: Fact, event: Event) -> None:
        if isinstance(fact, SettingsChanged):
            self.stated, self.file = fact.settings, fact.file
            self.digest = digest(canonical(fact.settings))[:16]
            vars(self).pop("settings", None)
            vars(self).pop("estimator", None)
            vars(self).pop("held_labels", None)

    def change(self, file: Stated, arguments: Stated) -> SettingsChanged | None:
        """Return the event that applies the file and the arguments, or None if nothing changes.

        Only what was edited in the file counts. Otherwise reading it again would undo a later
        argument.
        """
        current = self.stated or {"timezone": local_zone(), **_defaults()}
        wanted = merged(merged(current, _file_edits(self.file, file)), arguments)
        if wanted == self.stated and file == self.file:
            return None
        stated({name: wanted.get(name) for name in ("prefer", "never", "corrections")})
        budget = wanted["budget"]
        for name in wanted.get("keep", {}) if budget else ():
            if name not in budget and Decimal(wanted["keep"][name]):
                raise InputError(f"keep: there is no budget for {name}{suggestion(name, budget)}")
        return SettingsChanged(settings=wanted, file=file)


def envelopes(settings: Settings) -> dict[str, list[object]]:
    """Return the amounts of the limits with no window, for each resource that has any."""
    amounts: dict[str, list[object]] = {
        name: [limit.amount for limit in limits if limit.window is None]
        for name, limits in settings.budget.items()
    }
    return {name: sizes for name, sizes in amounts.items() if sizes}


def local_zone() -> str:
    import tzlocal

    try:
        return Settings(timezone=tzlocal.get_localzone_name() or "UTC").timezone
    except (LookupError, ValueError):
        return "UTC"


def stated(values: Mapping[str, object]) -> Stated:
    """Validate the settings that `values` names."""
    named = {
        name: value
        for name, value in values.items()
        if value is not None or name not in Settings.model_fields
    }
    for name in named.keys() & {"variant", *Variant.model_fields}:
        raise InputError(f"{name}: {ONLY_FORKS}")
    try:
        settings = Settings.model_validate(named)
    except ValidationError as error:
        message = describe(error, known=Settings.model_fields)
        raise InputError(message.replace("unknown field", "unknown setting")) from None
    return settings.model_dump(mode="json", exclude_unset=True)


def _defaults() -> Stated:
    # Recorded in full, so that a later release's defaults never change an existing home.
    return Settings().model_dump(mode="json", exclude={"timezone", "variant"})


def merged(base: Stated, changes: Stated) -> Stated:
    result = dict(base)
    for name, value in changes.items():
        result[name] = base.get(name, {}) | value if isinstance(value, dict) else value
    return result | _steering(base, changes, result)


def _steering(base: Stated, changes: Stated, both: Stated) -> Stated:
    """Merge the lists of matches. The later word on a match wins, and a factor of 1 clears it."""
    lists: Stated = {}
    if changes.keys() & {"prefer", "never"}:
        preferred, barred = changes.get("prefer", {}), changes.get("never", [])
        still_barred = [each for each in base.get("never", []) if each not in preferred]
        lists["never"] = never = list(dict.fromkeys([*still_barred, *barred]))
        factors = both.get("prefer", {}).items()
        lists["prefer"] = {each: n for each, n in factors if n != 1 and each not in never}
    if "corrections" in changes:
        lists["corrections"] = {each: n for each, n in both["corrections"].items() if n}
    return lists


def _file_edits(old: Stated, new: Stated) -> Stated:
    """Return what was edited in the file. A match that was deleted from it is cleared."""
    edits = _edits(old, new)
    before, after = ([*each.get("prefer", ()), *each.get("never", ())] for each in (old, new))
    if deleted := [each for each in before if each not in after]:
        edits["prefer"] = dict.fromkeys(deleted, 1) | edits.get("prefer", {})
    if "never" in edits:
        edits["never"] = [each for each in new["never"] if each not in old.get("never", ())]
    return edits


def _edits(old: Stated, new: Stated) -> Stated:
    return {
        name: _edits(old.get(name, {}), value) if isinstance(value, dict) else value
        for name, value in new.items()
        if value != old.get(name)
    }
