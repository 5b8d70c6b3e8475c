"""A failure that still stands: something bad affirmed, or something needed denied."""

import re

from worthwhile.attention.digest.clauses import affirms, clauses, denied, denies
from worthwhile.attention.digest.quantities import DAY, quantities
from worthwhile.attention.text import any_of

MANY_TRIES = 10
LONG_AGO = 3 * DAY

_BAD = any_of(r"""
    fail(?:s|ed|ing|ures?)?(?! over), errored, erroring, errors(?! budget| page),
    (?:an|with|the same|threw|returned|i/o|disk|write|read|\w+:) error, error(?=:), \w{3,}error,
    exceptions?, crash(?:ed|es|ing|loop\w*)?, panic(?:ked)?, segfault\w*, abort(?:ed|ing|s)?,
    killed, died, dead(?!.letter), oom\w*, outage, offline, unreachable, unavailable,
    unresponsive, unhealthy, unreadable, unusable, unsuccessful, undeliver\w+, unrecoverable,
    inaccessible, (?:is|are|was|went|been|still|gone|remains?|now|\w+:) down(?! \d| to| from| by|
    slightly| \$| a), down (?:since|for \d+),
    (?<!shut )(?<!scaled )(?<!slowed )(?<!winding )(?<!cooled )down$, went (?:dark|silent|quiet),
    gone (?:dark|silent|quiet), broke, broken, corrupt\w*, degraded, stuck, stall(?:ed|ing), hung,
    hang(?:s|ing), froze, wedged, deadlock\w*, jammed, halted, time[ds]? out, timing out,
    timeouts, refused, (?:was|were|been|being|is|are|got) (?:rejected|denied|declined|blocked|
    dropped|returned unpaid), (?:payment|card|charge|permission|access) (?:declined|denied),
    bounc(?:ed|ing), mismatch\w*, inconsistent, out of sync, diverged, truncated, missing,
    vanished, disappeared, lost, data loss, (?:are|is) gone, suspended, (?:black|block)listed,
    banned, locked out, disconnected, tripped, faulty, malfunction\w*, burst, flood(?:ed|ing),
    nowhere, (?:water|gas|smoke|fire|leak|monoxide|malware|ransomware|
    intrusion) (?:\w+ )?(?:detected|found), (?:is|are) leaking, power (?:cut|loss),
    (?:charged|billed|paid) twice, double.(?:charged|billed),
    empty (?:file|backup|archive|dump|export|response)s?, (?:0|zero).bytes?, missed, nan,
    (?:backup|archive|dump|export|snapshot)s? (?:\w+ ){0,2}empty,
    (?:crash|restart|retry|infinite) loop,
    (?:exit(?:ed)?|rc|return)(?: with)?(?: code| status)?[ =:]+[1-9]\d*, non-?zero, (?:http|
    status|return(?:s|ed|ing)|respond\w+(?: with)?|throw\w+|serving|getting)[ =:]+(?:5\d\d|
    40[13])s?(?! \w+s\b), 50[0234]s, (?:has|have|had) stopped,
    stopped (?:at|since|on|unexpectedly), flapping, wrong
""")
_NEEDED = any_of(r"""
    succe(?:ed(?:ed|ing|s)?|ss(?:ful(?:ly)?)?), complet(?:e|ed|ing), finish(?:ed|ing)?,
    pass(?:ed|ing)?, r[au]n, running, start(?:ed|ing)?, restart(?:ed|ing), work(?:s|ed|ing)?,
    boot, respond(?:s|ed|ing)?, response, answering, reach(?:ed|ing|able)?, connect(?:ed|ing)?,
    healthy, deliver(?:ed|ing)?, sent, send(?:ing)?, arriv(?:e|ed|ing), receiv(?:e|ed|ing),
    sync(?:ed|ing)?, replicat(?:e|ed|ing), backed up, backups?, heartbeats?, log ?in, sign in,
    check(?:ed)? ?(?:in|out), load(?:ed|ing)?, open(?:ed)?(?<=be opened), sav(?:e|ed|ing),
    writ(?:e|ten|ing), restor(?:e|ed), recover(?:ed)?, renew(?:ed)?, process(?:ed|ing), accepting,
    report(?:ed|ing) in, reporting, (?:go|gone|going|went|get|getting) (?:through|out),
    c[ao]me (?:back|up), kick in, match(?:es)?, pay, paid, resolv(?:e|ing), available,
    verif(?:y|ied), upload(?:ed|ing)?, firing, fired, mount(?:ed)?, cooling, charging, recording,
    reconcile[ds]?, decrypt(?:ed)?, power, signal
""")
_MENDED = any_of(r"""
    recovered, resolved, fixed, restored, repaired, mitigated, cleared, healed,
    back (?:up|online|to normal|in service), caught up,
    (?:is|are|now|all) (?:normal|healthy|fine|green|ok|stable|up|working), healthy, (?:passed|
    succeeded|worked|ok|delivered|completed) (?:on|at) (?:the )?(?:retry|rerun|second|third|next|
    attempt),
    (?:retry|rerun|re-run|failover|attempt) (?:\w+ )?(?:succeeded|passed|worked|went through),
    resumed, reconnected, replaced, came back, retried successfully, no longer
""")
_THEN_WELL = re.compile(r"\b(?:then|since|later|now) (?:\w+ )?(?:pass|succe|complet|work|ran\b)")
_MENDING = re.compile(
    r"\b(?:fix(?:e[ds])?|resolved|repaired|patched|closed|cleared|removed|reduced)\b"
)
_NOTHING_AMISS = any_of(r"""
    needed, necessary, required, to (?:report|do), found, issues?, problems?, changes?, action,
    scheduled, due, planned, expected, complaints?, incidents?, alerts?, new
""")
_TRIES = re.compile(r"restart|reboot|retr(?:y|ied|ies)|loop|respawn")
_LAST_GOOD = re.compile(
    r"\b(?:last|latest|newest|recent)\b.*\b(?:success|good|backup|backed|snapshot|sync|heartbeat)"
)


def failed(text: str) -> bool:
    """A later clause can mend an earlier one, and an earlier one cannot mend a later."""
    standing = False
    for clause in clauses(text):
        if _reports_failure(clause):
            standing = True
        elif affirms(_MENDED, clause):
            standing = False
    return (standing and not _THEN_WELL.search(text)) or _by_figures(text)


def _reports_failure(clause: str) -> bool:
    bad = list(_BAD.finditer(clause))
    if not bad:
        return denies(_NEEDED, clause) and not _NOTHING_AMISS.search(clause)
    mending = _MENDING.search(clause)
    if mending and not denied(clause, mending) and mending.start() < bad[0].start():
        return False
    after = _MENDED.search(clause, bad[-1].end())
    if after and not denied(clause, after):
        return False
    return affirms(_BAD, clause)


def _by_figures(text: str) -> bool:
    for each in quantities(text):
        repeated = each.dimension == "times" or re.match(
            r" (?:restarts|retries|reboots)", each.after
        )
        if repeated and each.size >= MANY_TRIES and _TRIES.search(text):
            return True
        old = each.dimension == "time" and each.after.startswith((" ago", " old"))
        if old and each.size >= LONG_AGO and _LAST_GOOD.search(each.before):
            return True
    return False
