from .adapters.logs.audit import audit_log as audit_log
from .adapters.models import LanguageModel as LanguageModel
from .adapters.webhooks.reader import read_webhook as read_webhook
from .allocation.model.snapshot import Rejection as Rejection
from .attention.inspection import next_read as next_read
from .core.errors import (
    ConflictError as ConflictError,
    InputError as InputError,
    LedgerError as LedgerError,
    NotFoundError as NotFoundError,
    WorthwhileError as WorthwhileError,
)
from .core.task import Task as Task
from .engine import (
    Concern as Concern,
    Decision as Decision,
    Engine as Engine,
    Grant as Grant,
    Minds as Minds,
    Plan as Plan,
    focus as focus,
    plan as plan,
)
from .estimates.information import value_of_information as value_of_information
from .persona.personality import Personality as Personality
from .persona.prompt import render_motivational_context as render_motivational_context
