from .api.audit_history import HistoryBuilder as HistoryBuilder, history_of as history_of
from .api.drive_review import Drives as Drives
from .api.engine import Engine as Engine
from .api.learned import Lessons as Lessons, Trait as Trait
from .api.mind import Mind as Mind
from .api.mind_models import Wording as Wording
from .api.minds import Minds as Minds, Summary as Summary, summary_of as summary_of
from .api.notifications import (
    Channel as Channel,
    DeliveryError as DeliveryError,
    NoticeMessage as NoticeMessage,
    SendResult as SendResult,
    list_notices as list_notices,
    queue_digest as queue_digest,
    send_notices as send_notices,
)
from .api.opening import (
    change_settings as change_settings,
    import_backlog as import_backlog,
    journal_as_stored as journal_as_stored,
    launched_tasks as launched_tasks,
    open_journal as open_journal,
    settings_at as settings_at,
)
from .api.pace import budget_paces as budget_paces
from .api.permissions import OPERATOR as OPERATOR
from .api.plan import Plan as Plan, plan as plan
from .api.queries import (
    TaskSummary as TaskSummary,
    concern_history as concern_history,
    facts_after as facts_after,
    overview_of as overview_of,
    pinned_ids as pinned_ids,
    recent_runs as recent_runs,
    recorded_decisions as recorded_decisions,
    review_count as review_count,
    task_summaries as task_summaries,
    tasks_named as tasks_named,
)
from .api.restricted import AgentAccess as AgentAccess
from .api.review import (
    Acceptance as Acceptance,
    Review as Review,
    ReviewItem as ReviewItem,
    with_diff as with_diff,
)
from .api.runs import Runs as Runs
from .api.standing import next_decision as next_decision, standing_of as standing_of
from .api.templates import TemplateEditor as TemplateEditor
from .api.why import ADJUSTMENTS as ADJUSTMENTS
from .api.write_backs import (
    TrackedWork as TrackedWork,
    end_write_back as end_write_back,
    owed_write_backs as owed_write_backs,
    pull_request_ended as pull_request_ended,
    work_in_pull_requests as work_in_pull_requests,
    work_to_write_back as work_to_write_back,
)
from .concerns.alerts import AlertsTaken as AlertsTaken
from .concerns.notices import Flags as Flags
from .concerns.results import Concern as Concern
from .concerns.signals import Signal as Signal
from .deciding.assembly import components_of as components_of
from .deciding.components import EngineComponents as EngineComponents
from .deciding.snapshot import DecisionOptions as DecisionOptions
from .deciding.variants.ablations import (
    ABLATIONS as ABLATIONS,
    ablations_named as ablations_named,
)
from .deciding.variants.orders import FIXED_ORDERS as FIXED_ORDERS
from .mind.attention import focus as focus, lines_of as lines_of
from .mind.editor import Editor as Editor
from .state.controls import (
    BLIND as BLIND,
    BROKEN_CHECK as BROKEN_CHECK,
    FAILING as FAILING,
    GAVE_UP as GAVE_UP,
    MOST_FALSE_STARTS as MOST_FALSE_STARTS,
    OUTAGE as OUTAGE,
    OWN_COMMAND as OWN_COMMAND,
    AgentPaused as AgentPaused,
    agent_is_to_blame as agent_is_to_blame,
    key_of_command as key_of_command,
)
from .state.decisions import CandidateRanked as CandidateRanked
from .state.grant_events import Outcome as Outcome, ResourceGranted as ResourceGranted, Stop as Stop
from .state.notices import INTERRUPTIONS as INTERRUPTIONS, Notice as Notice
from .state.reports import METERED as METERED
from .state.roster import CAP as CAP, Roster as Roster
from .state.settings import Settings as Settings, Stated as Stated, local_zone as local_zone
from .state.tasks import FINISHED as FINISHED, STATUSES as STATUSES, TaskStatus as TaskStatus
from .state.write_backs import (
    COMMENT as COMMENT,
    PULL_REQUEST as PULL_REQUEST,
    WriteBack as WriteBack,
)
from .store.home import (
    DEFAULT_FOLDER as DEFAULT_FOLDER,
    LEDGER as LEDGER,
    MAIN as MAIN,
    Home as Home,
    home_of as home_of,
    minds_in as minds_in,
    open_ledger as open_ledger,
    require_mind as require_mind,
    require_unused as require_unused,
)
from .store.journal import Clock as Clock, Journal as Journal
from .store.settings_file import (
    RUN as RUN,
    SETTINGS_FILE as SETTINGS_FILE,
    read_file as read_file,
    read_tables as read_tables,
    write_tables as write_tables,
)
from .store.transfer import export_ledgers as export_ledgers, restore_ledgers as restore_ledgers
from .store.verification import verify_home as verify_home
from .work.governor import Balance as Balance
from .work.intake import (
    MOST_FOLLOW_UPS as MOST_FOLLOW_UPS,
    Intake as Intake,
    read_follow_ups as read_follow_ups,
)
from .work.metering import NO_CALLS as NO_CALLS, Admission as Admission, CallBound as CallBound
from .work.rejections import Rejections as Rejections
from .work.results import (
    Decision as Decision,
    Grant as Grant,
    PausedAgent as PausedAgent,
    Status as Status,
    TaskState as TaskState,
    other_figures as other_figures,
    rejections_of as rejections_of,
)
from .work.settlement import FALSE_START_SECONDS as FALSE_START_SECONDS, Settlement as Settlement
