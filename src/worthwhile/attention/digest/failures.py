"""A failure that still stands: something bad affirmed, or something needed denied."""

import re
from itertools import pairwise

from worthwhile.attention.digest.clauses import affirmed, affirms, clauses, denied, denies
from worthwhile.attention.digest.quantities import DAY, quantities
from worthwhile.attention.digest.stakes import at_stake
from worthwhile.attention.text import any_of

MANY_TRIES = 10
LONG_AGO = 3 * DAY
NEGLIGIBLE = 0.01

_BAD = any_of(r"""
    fail(?:s|ed|ing|ures?)?(?! over), errored, erroring, errors,
    (?:an|with|the same|threw|returned|i/o|disk|write|read|\w+:) error, error(?=:), \w{3,}error,
    exceptions?, crash(?:ed|es|ing|loop\w*)?, panic(?:ked)?, segfault\w*, abort(?:ed|ing|s)?,
    killed, died, dead(?!.letter), oom\w*, outage, (?<!taken )offline, unreachable, unavailable,
    unresponsive, unhealthy, unreadable, unusable, unsuccessful, undeliver\w+, unrecoverable,
    inaccessible, (?:is|are|was|went|been|still|gone|remains?|now|\w+:) down(?! \d| to| from| by|
    slightly| \$| a), down (?:since|for \d+),
    (?<!shut )(?<!scaled )(?<!slowed )(?<!winding )(?<!cooled )down$, went (?:dark|silent|quiet),
    gone (?:dark|silent|quiet), broke, broken, corrupt\w*, degraded, stuck, stall(?:ed|ing), hung,
    hang(?:s|ing), froze, wedged, deadlock\w*, jammed, halted, time[ds]? out, timing out,
    timeouts, refused, (?:was|were|been|being|is|are|got) (?:rejected|denied|declined|blocked|
    dropped|returned unpaid), (?:payment|card|charge|permission|access) (?:declined|denied),
    mismatch\w*, inconsistent, out of sync, diverged, truncated, missing, vanished, disappeared,
    data loss, (?:are|is) gone, suspended, (?:black|block)listed, banned, locked out,
    disconnected, tripped, faulty, malfunction\w*, burst, flood(?:ed|ing), nowhere, (?:water|gas|
    smoke|fire|leak|monoxide|malware|ransomware|intrusion) (?:\w+ )?(?:detected|found),
    (?:is|are) leaking, power (?:cut|loss), (?:charged|billed|paid) twice,
    double.(?:charged|billed), empty (?:file|backup|archive|dump|export|response)s?,
    (?:0|zero).bytes?, nan, (?:backup|archive|dump|export|snapshot)s? (?:\w+ ){0,2}empty,
    (?:crash|restart|retry|infinite) loop,
    (?:exit(?:ed)?|rc|return)(?: with)?(?: code| status)?[ =:]+[1-9]\d*, non-?zero, (?:http|
    status|return(?:s|ed|ing)|respond\w+(?: with)?|throw\w+|serving|getting)[ =:]+(?:5\d\d|
    40[13])s?(?! \w+s\b), 50[0234]s, (?:has|have|had) stopped,
    stopped (?:at|since|on|unexpectedly), flapping, g[ai]ve up, giving up,
    \w+=(?:error|err|down|fail|crit\w*), (?:status|state|result): error, read-only file ?system,
    \w*(?:error|exception): \w+, traceback,
    alarms? (?:\w+ ){0,4}(?:going off|went off|sounding|triggered|firing), ransomware,
    out of (?:order|service|action), on fire, blew up, fell over, keeled over, conked out,
    bricked, evicted, crashloopbackoff, imagepullbackoff, enospc, econnrefused, sigkill, sigsegv,
    split.brain, [\u2717\u2718\u274c]
""")
_BAD_IF_IT_MATTERS = any_of(r"""
    lost, losing, missed, wrong, incorrect, invalid, bounc(?:ed|ing),
    (?:is|are|went|turned|still|\d+ \w+) red, quit, (?:been|being|was|were) skipped, dropping,
    discarding, disagrees?, discrepanc\w+, stopped(?! (?:the|a|an|\d+|\w+ing)\b),
    exited unexpectedly, (?:is|are|been) (?:frozen|silent|stale|paused|locked), rejecting,
    refusing, (?:in|to|as) spam, piling up, duplicated?s? (?:charges|payments|orders),
    (?:hours|days) behind, throttled, deactivated, terminated, recalled, unprocessed, unsent
""")
_UNABLE = re.compile(
    r"\b(?:(?:can|could) not|unable to|(?:not|no one|nobody|no longer)\b.{0,20} able to) "
    r"(?!find any|reproduce|wait)"
)
_LASTING = re.compile(
    r"\b(?:none|since|still|any ?more|no longer|stopped|(?:for|in) \S+ (?:hours|days))\b"
)
# `the outage report` and `dead code` only borrow the word.
_BORROWED = re.compile(
    r" (?:rates?|reports?|handling|handlers?|paths?|modes?|code|pages?|budget|messages?(?! \w)|"
    r"counts?|review|summary|stats|tracking|reporting|recovery|drill|policy|setting|support)\b|"
    r" (?:\w+ )?(?:down|fell|dropped|decreased|raised|lowered|unchanged|steady|flat)\b"
)
# The agent's account of its own work, in which a fault is only the object.
_WORK = re.compile(
    r"^\W*(?:[\w./-]+: )?(?:i |we )?(?:added|wrote|read|merged|reviewed|checked|blocked|retried|"
    r"documented|drafted|updated|fixed|resolved|repaired|patched|closed|cleared|cleaned|removed|"
    r"reduced|deleted|pruned|archived|summari[sz]ed|discussed|implemented|improved|refactored|"
    r"replaced|tested|published|shipped|handled|renamed|filtered|purged|studied|answered)\b"
)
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
    reconcile[ds]?, decrypt(?:ed)?, power, signal, made it, output, data, readings?,
    produc(?:ed|ing), updat(?:ing), refresh(?:ed|ing), taken, written, ship(?:ped|ping),
    land(?:ed)?, trigger(?:ed|ing), serving, draining, consuming, seen, heard, pings?,
    check-?ins?, valid, help(?:ed)?, turn(?:ed)? on, clos(?:e|ing), answer(?:ed)?, collected,
    applied, copied, captured, posted to
""")
_MENDED = any_of(r"""
    recovered, resolved, fixed, restored, repaired, mitigated, cleared, healed,
    back (?:up|online|to normal|in service), caught up,
    (?:is|are|now|all) (?:normal|healthy|fine|green|ok|stable|up|working), healthy, (?:passed|
    succeeded|worked|ok|delivered|completed) (?:on|at) (?:the )?(?:retry|rerun|second|third|next|
    attempt),
    (?:retry|rerun|re-run|failover|attempt) (?:\w+ )?(?:succeeded|passed|worked|went through),
    resumed, reconnected, replaced, came back, retried successfully, no longer, (?:restarted|
    retried|rerun|requeued|resent|reran) (?:automatically|successfully|fine|ok|itself),
    (?:both|all) (?:\w+ )?(?:delivered|passed|succeeded|completed|sent), (?:gone|went) through,
    cleanly, self-?healed, (?:found|there were|there are) (?:none|nothing), took over,
    (?:is|are|came|now) back, running (?:again|normally), working again, good now
""")
_THEN_WELL = re.compile(r"\b(?:then|since|later|now) (?:\w+ )?(?:pass|succe|complet|work|ran\b)")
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
    standing, matters = False, at_stake(text)
    for number, clause in enumerate(clauses(text)):
        dealt_with = number and _WORK.match(text) and f"after {clause}" in text
        if _reports_failure(clause, matters=matters) and not dealt_with:
            standing = True
        elif affirms(_MENDED, clause) or "found none" in clause:
            standing = False
    share = _share(text)
    if standing and not _THEN_WELL.search(text):
        return not (share and share < NEGLIGIBLE) or "only " in text
    mostly_not = share is not None and share < 0.5 and "only " in text and _NEEDED.search(text)
    return bool(mostly_not and matters) or _by_figures(text)


def _reports_failure(clause: str, *, matters: bool) -> bool:
    kinds = (_BAD, _BAD_IF_IT_MATTERS) if matters else (_BAD,)
    if not any(kind.search(clause) for kind in kinds):
        if _NOTHING_AMISS.search(clause):
            return False
        needed = denies(_NEEDED, clause) and (matters or bool(_LASTING.search(clause)))
        return needed or bool(_UNABLE.search(clause))
    for found in (each for kind in kinds for each in affirmed(kind, clause)):
        mended = _MENDED.search(clause, found.end())
        an_object = _WORK.match(clause) and not re.fullmatch(r"\w+ed", clause[found.start() :])
        stands = not mended or denied(clause, mended)
        if stands and not an_object and not _BORROWED.match(clause, found.end()):
            return True
    return False


def _share(text: str) -> float | None:
    """Of `3 out of 4,800`, or of `0.01% of requests`."""
    found = quantities(text)
    for part, whole in pairwise(found):
        if re.fullmatch(r"(?: \w+){0,3} of (?:the )?", whole.before) and whole.size > 0:
            return part.size / whole.size
    shares = (each for each in found if each.dimension == "share" and each.after.startswith(" of"))
    return next((each.size / 100 for each in shares), None)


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
