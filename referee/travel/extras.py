"""Seasons, saved rules and own rulings, which follow from copy to copy when added, changed or removed."""

from collections.abc import Mapping
from functools import partial

import msgspec

from referee.store import group_extras, groups, lineages
from referee.store.group_extras import ExtraRuling, Extras, NamedRules, NamedSeason
from referee.store.models.groups import Group, Role
from referee.travel import copies, settling
from referee.travel.settling import Sender
from referee.words import name_key

Item = NamedSeason | NamedRules | ExtraRuling
_SEASON = "season "


def _by_key(extras: Extras) -> dict[str, Item]:
    short = partial(settling.digest, size=8)
    return {
        **{_SEASON + short(name_key(each.name)): each for each in extras.seasons},
        **{f"rules {short(name_key(each.name))}": each for each in extras.saved_rules},
        **{f"ruling {short(each.words)}": each for each in extras.own_rulings},
    }


def _state(item: Item | None) -> object:
    return item.words if isinstance(item, ExtraRuling) else item


def _as_extras(items: list[Item]) -> Extras:
    return Extras(
        seasons=tuple(each for each in items if isinstance(each, NamedSeason)),
        saved_rules=tuple(each for each in items if isinstance(each, NamedRules)),
        own_rulings=tuple(each for each in items if isinstance(each, ExtraRuling)),
    )


def up_to_date(group: Group, extras: Extras) -> dict[str, str]:
    """The lineage of each that the group has, or has had."""
    here, items = copies.this(group), _by_key(extras)
    known = msgspec.json.decode(here.lineages, type=dict[str, str])
    known = {key: settling.current(known.get(key, ""), _state(items.get(key))) for key in known | items}
    here.lineages = msgspec.json.encode(known).decode()
    return known


def land(group: Group, sender: Sender, sent: Extras, theirs: Mapping[str, str]) -> tuple[Extras, list[str]]:
    """Returns those that the group did not have, and remarks."""
    had = group_extras.take(group, with_hands=False)
    known, here, there = up_to_date(group, had), _by_key(had), _by_key(sent)
    going, coming, remarks = list[Item](), list[Item](), []
    for key, lineage in theirs.items():
        ours, old, new = known.get(key, ""), here.get(key), there.get(key)
        if not settling.is_news(lineage, ours):
            continue
        if lineages.order(lineage, ours) == "both" and not (old and new):
            stands = new is not None  # what is removed in one place and changed in the other stays
        else:
            stands = settling.theirs_stands(lineage, ours, sender)
        if _state(old) != _state(new) and stands and key.startswith(_SEASON) and sender.role < Role.MANAGE:
            stands, remarks = False, ["Only a manager can name, change or remove a season."]
        if _state(old) == _state(new):
            known[key] = lineages.joined(ours, lineage)
        elif stands:
            known[key] = lineages.joined(ours, lineage)
            going += [old] if old else []
            coming += [new] if new else []
        else:
            known[key] = settling.overruling(lineage, ours, _state(old))
    group_extras.remove(group, _as_extras(going))
    offered = _as_extras(coming) + Extras(timezone=sent.timezone)
    fitting, left_out = group_extras.lacking(group_extras.take(group, with_hands=False), offered)
    group_extras.add(group, fitting)
    # One with no room here must not look like one that was removed.
    for key in _by_key(offered).keys() - _by_key(fitting).keys():
        del known[key]
    copies.this(group).lineages = msgspec.json.encode(known).decode()
    if going or coming:
        groups.redraw(group)
    return _as_extras([item for key, item in _by_key(fitting).items() if key not in here]), remarks + left_out
