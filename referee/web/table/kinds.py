"""Each kind of game has its own table screen, and its own form for one deal."""

from referee.rules.options import Rules
from referee.rules.pitch.options import PitchRules
from referee.rules.pitty_pat.options import PittyPatRules
from referee.web.table.forms import DealForm
from referee.web.table.pitch_form import HandForm
from referee.web.table.pitty_pat_form import PittyPatForm

_FORMS: dict[str, type[DealForm]] = {PitchRules.kind: HandForm, PittyPatRules.kind: PittyPatForm}


def form_for(rules: Rules) -> type[DealForm]:
    return _FORMS[rules.kind]
