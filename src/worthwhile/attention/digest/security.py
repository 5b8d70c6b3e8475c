"""An exposed credential, and a change that nobody asked for."""

from worthwhile.attention.digest.clauses import clauses, denies, said
from worthwhile.attention.text import any_of

_SECRET = any_of(r"""
    passwords?(?! policy| reset| manager| change), passphrases?, credentials?, secrets?,
    (?<!public )(?<!public ssh )keys?(?! takeaways?| points?| results?| metrics?| findings?|
     dates?| figures| features?| events?), \w+_(?:key|token|secret|password),
    tokens?(?! usage| budget| count| limit)(?<!\d tokens), \.env, id_rsa, cookies, seed phrase,
    connection string, admin login, kubeconfig, keyfile, (?:card|social security) numbers, pii,
    (?:customer|patient|personal|user|employee) (?:data|records|exports?|details|emails|files)
""")
_SHOWN = any_of(r"""
    leak\w*, expos\w+, publicly, public(?! ssh| key), plain ?text, clear ?text, unencrypted,
    unredacted, unmasked, committed, pushed, pasted, posted, printed, logged, dumped, published,
    visible, shows, showing, appears?, appeared, served, stolen, compromised, breach, pastebin,
    gist, hard-?coded, wrong (?:address|recipient|person), (?:to|by) anyone, echoed,
    (?:found|turned up|showed up|ended up|included|spotted|detected) (?:in|on), readable, indexed,
    shared (?:\S+ ){0,4}(?:in|on|with|publicly), (?:anyone|everyone|anybody) (?:\S+ ){0,4}can,
     (?:sent|emailed|uploaded|texted) to, (?:sitting|left|written) in, screenshot,
    phish\w+, in the clear,
    (?:in|into) (?:the |a )?(?:\w+ )?(?:logs?|chat|channel|commit|url|transcript|bundle)
""")
_OPEN = any_of(r"""
    world.(?:readable|writable), open to (?:the )?(?:internet|world|public|anyone),
    (?:exposed|accessible|reachable) (?:to|from) the (?:public )?internet, 0\.0\.0\.0/0,
    publicly (?:accessible|readable|listable|writable),
    (?:was|been|is) (?:compromised|hacked|breached),
    (?:bucket|repo|repository|database|share) (?:\S+ ){0,3}(?:is|was|made|now|to) public,
    private to public, exfiltrat\w+
""")
_CONTAINED = any_of("""
    revoked, rotated, invalidated, masked, redacted, dummy, placeholder, fake, false positive,
    encrypted, vault, example (?:key|value), secrets? manager, stored securely
""")
_CHANGE = any_of(r"""
    chang(?:e|ed|es), modif(?:ied|ication), edit(?:ed)?, alter(?:ed)?, add(?:ed)?, creat(?:e|ed),
    remov(?:ed|al), delet(?:ed|ion), disabled, enabled, (?:turned|switched) \w+, grant(?:ed)?,
    updated, replaced, overwr\w+, rewr\w+, install(?:ed)?, appeared, opened, raised, lowered, cut,
    reset, moved, went from, now \w+s?, new, set to, pushed, merged, deployed, transfer\w*,
    log ?in, logged in, sign.?in, signed in, access(?:ed)?, withdraw\w+, purchased?, charged?,
    promoted, forward\w*, launched, started, made, given, swapped, dropped, flipped, reverted,
    wiped, rules?, now an?, bought, sent, shared, booked, cancell?ed, widened, increased,
    redirect\w+, rerouted, points? to, joined, invited, registered, rotated, downgraded, upgraded,
    spun up
""")
_UNASKED = any_of(r"""
    un(?:authori[sz]ed|approved|requested|recogni[sz]ed|explained|expected(?:ly)?(?! \w+y\b)|
    known(?! referrer| caller| number)|familiar|planned|scheduled|reviewed|identified|announced|
    sanctioned|attributed), suspicious, (?:nobody|no one|no-one|
    none of us) (?:\w+ ){0,4}(?:request|ask|approv|authori|know|recogni|remember|sign|made|did|
    admit|claim|order|own)\w*, its own, itself, (?:no|without) (?:\w+ ){0,2}(?:approval|ticket|
    request|review|authori[sz]ation|record|permission|sign-?off|consent|explanation|notice|asking|
    being asked), not (?:by|from) (?:you|us|any), (?:you|we) (?:did|do|have|had) not (?:\w+),
    (?:not|never) (?:been )?(?:requested|approved|authori[sz]ed|asked|in the plan|on the list),
    outside (?:of )?(?:the |any )?(?:\w+ )?window, someone (?:else|outside),
    never (?:seen|heard of|met), strangers?, no (?:change|work|maintenance|deploy\w*) (?:was |
    is )?(?:scheduled|planned|requested|approved), not (?:ours|yours|one of ours|recogni[sz]e\w*),
    (?:was|is) not (?:you|us|me), nothing (?:\w+ ){0,3}explains, behind (?:your|our) back,
    silently, mysterious\w*, rogue, out.of.band, (?:former|ex).(?:employee|contractor),
    unprompted, unasked
""")
_ASKED = any_of(r"""
    as (?:you |we )?(?:requested|planned|agreed|scheduled|discussed|asked|instructed),
    (?:at|per|on) (?:your|the \w+) request, (?<!from the )approved, with approval, by you,
    planned, scheduled, (?:under|per) (?:ticket|change), authori[sz]ed, signed off, by design
""")
_SAFEGUARD = r"""(?:audit log\w*|logging|two.factor|2fa|mfa|firewall|branch protection|encryption|
    backups?|monitoring|alerting|antivirus|authentication|spending (?:cap|limit))"""
_PRECIOUS = r"(?:prod|production|customer|live)"
_DESTROYED = r"(?:deleted|dropped|wiped|erased|truncated|overwritten|overwrote|destroyed)"
_HARMFUL = any_of(rf"""
    {_SAFEGUARD} (?:\S+ ){{0,5}}(?:disabled|removed|(?:turned|switched) off),
    (?:disabled|(?:turned|switched) off) (?:\S+ ){{0,2}}{_SAFEGUARD}, force.pushed, tamper\w+,
    {_DESTROYED} (?:\S+ ){{0,3}}{_PRECIOUS}, {_PRECIOUS} (?:\S+ ){{0,3}}{_DESTROYED}, defaced,
    (?:differs?|drifted|deviates?) from, hijacked
""")
_NORMAL = any_of("""
    as it should, as (?:designed|configured|usual|requested), by design, renewed itself
""")
_REPELLED = any_of("blocked, rejected, denied, reverted, rolled back, undone, prevented")


def exposed(text: str) -> bool:
    if said(_CONTAINED, text) and not any(denies(_CONTAINED, each) for each in clauses(text)):
        return False
    misused = " used " in text and said(_UNASKED, text)
    return said(_OPEN, text) or (said(_SECRET, text) and (said(_SHOWN, text) or misused))


def unrequested(text: str) -> bool:
    if said(_REPELLED, text):
        return False
    if said(_UNASKED, text) and said(_CHANGE, text) and not said(_NORMAL, text):
        return True
    return said(_HARMFUL, text) and not said(_ASKED, text)
