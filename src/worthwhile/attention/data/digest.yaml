# The wording by which a digest's lines are judged, as regular expressions over lower-case text.
# Model-written. A line may break after a bar.

# Pieces that other entries include as {name}.
parts:
  limit: |-
    limit|cap|quota|budget|threshold|ceiling|allowance|max|maximum|slo|sla|capacity|tolerance
  floor: |-
    minimum|min|floor|reserve|reorder(?: level| point)?|at least|required|needs?|safety stock
  goal: |-
    target|goal|objective|commitment|guarantee|warn(?:ing)?(?: at)?|alarm|alerts?(?: at| line)?|
    (?:suspends|trips|fires|pages|stops) at|allowed|permitted|rated|safe|set ?point
  usual: |-
    normal(?:ly)?|usual(?:ly)?|typical(?:ly)?|baseline|average|expected|was|from|vs|versus
  link: |-
    (?:\W+(?:is|of|at|was|level|about|around|set|to|under|below|above|over|a|an|the|just))*\W*$
  must: |-
    (?:must|should|has to|needs to|supposed to) (?:stay|be|remain|keep|not exceed|not pass)
  safeguard: |-
    (?:audit log\w*|logging|two.factor|2fa|mfa|firewall|branch protection|encryption|backups?|
    monitoring|alerting|antivirus|authentication|spending (?:cap|limit)|cloudtrail|(?:tls|
    certificate|signature) verification|deletion protection|safety checks?|guardrails?|
    rate limiting|sandbox\w*|access controls?)
  precious: |-
    (?:prod|production|customers?|live|users|orders|payments|accounts|(?:all|every|only) (?:the |
    our )?(?:backups?|snapshots?|copy))
  destroyed: |-
    (?:deleted|dropped|wiped|erased|truncated|overwritten|overwrote|destroyed)
  # What an attacker changes first. A change to one is flagged unless the line says it was asked for.
  takeover_targets: |-
    (?:recovery (?:e-?mail|phone|address)|(?:bank|payout|payee) (?:details|account)|sudoers|
    authorized_keys|root password|nameservers?|mx records?)
  writing: |-
    post|article|episode|talk|book|paper|video|thread|story|guide|doc|essay|podcast|blog|page|
    post-?mortem
  reader: |-
    (?:ai|assistant|llm|language model|chatbot|model|agent|claude|gpt)s?

# Lists between commas, whose entries match whole words.
phrases:
  # Failures

  # Phrases that report a failure whatever their subject.
  bad: |-
    fail(?:s|ed|ing)(?! over), fail(?:ures?)?(?! over| to (?:read|act|comply|respond to this)),
    errored, erroring,
    errors, (?:an|with|the same|threw|returned|i/o|disk|write|read|server|\w+:) error, error(?=:),
    \w{3,}error, exceptions?, crash(?:ed|es|ing|.?loop\w*)?, panic(?:ked)?, segfault\w*,
    segmentation fault, core dump\w*, corruptions?, abort(?:ed|ing|s)?, killed, died, dies, dying,
    dead(?!.letter), oom\w*, outage, blackout, (?<!taken )offline,
    un(?:reachable|available|responsive|healthy|readable|usable|successful|deliver\w+|recoverable|
    bootable|restorable|writable|stable|mounted), inaccessible, inoperable, non-?functional,
    (?:is|are|was|were|went|been|still|gone|goes|remains?|now|\w+:) (?:\w+ly |hard |
    all )?down(?! \$?\d| to| from| by| slightly| a\b| on| for (?:the )?(?:planned|scheduled|maint)),
    down (?:since|for \d+),
    (?<!shut )(?<!scaled )(?<!slowed )(?<!winding )(?<!cooled )(?<!torn )(?<!spun )\
    (?<!taken )(?<!turned )(?<!trending )(?<!written )(?<!cool )down$,
    (?:took|brought|knocked) (?:\w+ ){0,3}(?:down|offline), (?:went|gone) (?:dark|silent|quiet),
    broke, broken, corrupt\w*, degraded, stuck, stall(?:ed|ing|s), hung, hang(?:s|ing), froze,
    wedged, deadlock\w*, jammed, halted, seized, time[ds]? out, timing out, timeouts, refused,
    (?:was|were|been|being|is|are|got) (?:rejected|denied|declined|blocked|dropped|returned unpaid),
    (?:payment|card|charge|permission|access) (?:declined|denied), mismatch\w*, inconsistent,
    out of sync, diverged, truncated, vanished, disappeared, data loss, (?:are|is|now|all) gone,
    suspended, (?:black|block)listed,
    (?:added to|on|onto) (?:an? |the )?(?:\w+ )?(?:black|block|deny) ?list,
    (?:leak|water|flood|smoke) (?:sensor|detector) (?:\w+ ){0,4}(?:wet|triggered|tripped), banned,
    locked out, disconnected, tripped, faulty, faulted, malfunction\w*, burst, flood(?:ed|ing),
    (?:going|goes|go|went) nowhere,
    (?:water|gas|smoke|fire|leak|monoxide|malware|virus|trojan|miner|backdoor|intrusion|
    intruder) (?:\w+ )?(?:detected|found), (?:is|are) leaking, (?:water|gas|oil|fuel|coolant) leak,
    water (?:on|under|across|in) the (?:floor|basement|cellar), smell of (?:gas|smoke|burning),
    power (?:cut|loss), (?:charged|billed|paid|debited) (?:\w+ ){0,2}twice,
    double.(?:charg|bill|book|pa[iy])\w*, overcharg\w+,
    (?:empty|blank) (?:file|backup|archive|dump|export|response|snapshot|page|screen)s?,
    (?:0|zero).(?:bytes?|kb|length), size[ =:]+0(?![.,]\d), nan,
    (?:backup|archive|dump|export|snapshot)s? (?:\w+ ){0,3}empty,
    (?:crash|restart|retry|infinite|boot|reboot|redirect) loop,
    (?:keeps?|kept) (?:on )?(?:restart|reboot|dropp|disconnect|resett|exit|cutt|fall|loop)ing,
    (?:exit(?:ed|s)?|rc|return)(?: with)?(?: code| status)?[ =:]+[1-9]\d*,
    (?:ended|finished|quit) with (?:code|status) [1-9]\d*, (?:security|certificate) warning,
    non-?zero,
    (?:http|status|return(?:s|ed|ing)|respond\w+|answer\w+|throw\w+|serv\w+|get\w*|giv\w+|show\w+|
    see\w*)(?: with)?(?: an?)?[ =:]+(?:5\d\d|5xx|40[134])s?(?! \w+s\b| ?[kmg]b| ms), 50[0234]s,
    bad gateway, connection (?:reset|lost), (?:has|have|had) stopped,
    stopped (?:at|since|on|unexpectedly), flapping, g[ai]ve up, giving up,
    \w+=(?:error|err|down|fail|crit\w*), (?:status|state|result): (?:error|red),
    read-only file ?system, (?:remounted|went|gone|switched to|flipped to) read.only,
    \w*(?:error|exception): \w+, traceback, (?:reallocated|bad|pending|uncorrectable) sectors,
    alarms? (?:\w+ ){0,4}(?:going off|went off|sounding|triggered|firing), ransomware, ddos,
    under attack, out of (?:order|service|action), on fire, caught fire, blew up, blown,
    (?:fell|fallen|falling|keeled) over, conked out, (?:burnt|burned|cut|gave) out, packed up,
    bricked, hosed, borked, busted, kaput, evicted, crashloopbackoff, imagepullbackoff, notready,
    enospc, econn\w+, etimedout, nxdomain, servfail, sigkill, sigsegv, split.brain,
    (?:each other|another (?:user|customer|tenant|patient)|other (?:user|customer|tenant|patient|
    people)s?)'? (?:\w+ )?(?:data|orders?|accounts?|details|records?|invoices?|files|messages),
    injur(?:ed|y), [\u2717\u2718\u274c]
  # Phrases that report a failure only if the line names something important.
  bad_if_it_matters: |-
    error, unfound, inactive, unclean, not (?:supported|permitted|implemented|defined),
    no such \w+, bad (?!news|weather|luck)\w+, faults, skew, at risk, intervention,
    missing, lost, los(?:es|ing), missed, wrong(?:ly)?, incorrect(?:ly)?, invalid,
    bounc(?:ed|ing|es), (?:is|are|went|turned|been|gone|still|\d+ \w+) red, quit,
    exited(?! \w*\W*0| \w+ly| ok| without| with no), exited (?:unexpected|abnormal|premature)ly,
    (?:been|being|was|were) skipped, skipped \d{2,} (?:customers|orders|invoices|payments),
    (?:returns?|returning|contains?|produc\w+|wrote|writing|serv\w+|has|have) (?:no (?:rows|results|
    records|data|output)|nothing for|empty), skipping, drop(?:ping|s)(?! to| from| by| below),
    dropped (?:out|off|from the \w+$), discard(?:s|ing), silently \w+, swallow\w+, disagrees?,
    discrepanc\w+, unaccounted, shortfall, (?:off|out|short) by [$€£], [$€£]\S+ (?:apart|short),
    stopped(?! (?:the|a|an|\d+ \w+s$|to|\w+ing|cleanly|by you)\b), stopped \d+ \w+ ago,
    (?:ended|finished|cut off) (?:early|abruptly),
    (?:is|are|been|was|were) (?:frozen|silent|stale|paused|locked(?! down)|restricted|impounded),
    reject(?:s|ed|ing), refus(?:es|ing), declin(?:ing|ed (?:the|our|your|a)), impossible,
    (?:landing|ending up|going|marked|flagged) (?:in|to|as) spam, piling up, backing up behind,
    duplicated?s? (?:charges|payments|orders|invoices), (?:hours|days) behind, falling behind,
    throttl(?:ed|ing), rate.limited, deactivated, terminated, recalled, unprocessed, unsent,
    unplugged, (?:on|under) hold, (?:access|authori[sz]ation|licen[cs]e|consent) (?:\w+ )?revoked,
    damaged, garbage, garbled, gibberish, mangled, scrambled, malformed, incomplete,
    half.(?:written|applied|finished|migrated), partially (?:written|applied), only the header,
    rolled back, regress(?:ed|ion), runaway, thrashing, starv(?:ed|ing), overloaded, misrouted,
    misconfigured, spoil(?:ed|t|ing), thaw(?:ed|ing), contaminated, cracked, on battery,
    (?:left|been|stuck|standing) (?:open|unlocked)(?! for \d+ (?:seconds|minutes?\b)), ignoring,
    (?:cancell?ed|closed) (?:by the|our|your) (?:bank|provider|host|airline|insurer|account|policy),
    downtime, unprotected, untrusted, fault, useless, worthless, ruined, destroyed, wrecked,
    botched, bungled, clobbered, trashed, nuked, toast, collapsed, choked, choking, crippled,
    hammered, swamped, struggling, misbehaving, misfir\w+, playing up, acting up, glitch\w*,
    erratic, intermittent\w*, unreliable, stranded, (?:was|were|been|had to be) rever[st]ed,
    wiped(?! the (?:temp|cache|scratch)), occlusion, deferred, overwrote,
    dropped \d{2,} (?!bot|spam|duplicate|idle)\w+, fell off,
    (?:heating|power|cooling|pump|freezer|fridge) (?:is|has been|went) off, blockage, clogged,
    (?:connection|tunnel|link|call)s? (?:has |have )?dropped,
    (?:paused|froze|frozen|held|holding|withheld|withholding|blocked|blocking|disabled|closed|
    pulled|removed|revoked|returned|reversed|seized) (?:all |our |your |
    this \w+ (?:\w+ )?)?(?:payouts?|payments|funds|account|listing|app|licen[cs]e|access|customers|
    users|orders), delisted, taken down by,
    (?:flight|booking|reservation|policy|contract|insurance|shipment|
    surgery) (?:\w+ ){0,3}cancell?ed, (?:left|fell out of) the (?:cluster|pool|array),
    (?:severely|badly|heavily) \w+ed, (?:ran|running|spinning|looping) (?:forever|away|endlessly),
    sued, lawsuit, evict\w+, fraud\w*, stolen, chargebacks, infected, overran, out of date by
  # Phrases that report a failure when they are negated.
  needed: |-
    succe(?:ed(?:ed|ing|s)?|ss(?:ful(?:ly)?)?), complet(?:e|ed|es|ing), finish(?:ed|es|ing)?,
    pass(?:ed|es|ing)?, r[au]n, runs, running, start(?:ed|s|ing)?, (?<!did not )restart(?:ed|ing),
    work(?:s|ed|ing)?, boot(?:s|ed|ing)?, respond(?:s|ed|ing)?, response, answer(?:s|ed|ing)?,
    reach(?:ed|es|ing|able)?(?! (?:\w+ ){0,2}(?:limit|cap|threshold|quota)), connect(?:s|ed|ing)?,
    healthy, deliver(?:s|ed|ing)?, sent, send(?:s|ing)?, arriv(?:e|ed|es|ing), receiv(?:e|ed|ing),
    sync(?:s|ed|ing)?, replicat(?:e|ed|ing), back(?:ed|ing) up, backups?, snapshots?, heartbeats?,
    log ?in, sign in, check(?:ed)? ?(?:in|out), load(?:s|ed|ing)?, open(?:ed)?(?<=be opened),
    sav(?:e|ed|es|ing), writ(?:e|es|ten|ing), restor(?:e|ed|able), recover(?:ed)?, renew(?:ed)?,
    process(?:ed|ing), accept(?:s|ing), report(?:ed|ing) in, reporting,
    (?:go|gone|goes|going|went|get|getting) (?:through|out), c[ao]me (?:back|up), kick(?:ed)? in,
    match(?:es|ed)?, pay, paid, resolv(?:e|es|ing), available, verif(?:y|ied), upload(?:ed|ing)?,
    firing, fired?, mount(?:ed)?, cooling, heating, charging, recording, reconcile[ds]?,
    decrypt(?:ed)?, power, signal, made it, output, data, readings?, produc(?:ed|ing), updating,
    refresh(?:ed|ing), taken, ship(?:ped|ping), land(?:ed)?, trigger(?:ed|ing), serving, draining,
    consuming, seen, heard, pings?, check-?ins?, valid, help(?:ed)?, turn(?:ed)? on, clear,
    happen(?:ed|ing)?, take place, clos(?:e|ing), collected, applied, copied, captured, posted to,
    cover, import(?:ed|ing), pick(?:ed|ing) up, keep(?:ing)? up, add up, balance$,
    function(?:s|al|ing)?, operational, online, responsive, usable, intact, cleared,
    execut(?:e|ed|ing), compiles?, progress, quorum, redundancy
  recovered: |-
    recovered, resolved, fixed, restored, repaired, mitigated, cleared, healed, corrected, patched,
    sorted, remedied, rectified, addressed, reinstated, lifted, unblocked, refunded, subsided,
    back (?:up|online|on|to normal|in service|in sync|to green), caught up,
    (?:is|are|now|all) (?:normal|healthy|fine|green|ok|stable|up|working|passing|well|good),
    healthy,
    (?:passed|succeeded|worked|ok|delivered|completed) (?:on|at|after) (?:the |an? |one )?(?:retry|
    rerun|re-run|second|third|next|attempt|restart),
    (?:retry|retries|rerun|re-run|failover|fallback|attempt|run) (?:\S+ ){0,2}(?:succeeded|passed|
    worked|completed|went through), resumed, reconnected, rejoined, replaced,
    came back (?:up|on\w*|at|after), no longer,
    (?:restarted|retried|rerun|re-?ran|requeued|resent) (?:automatically|successfully|fine|ok|
    itself|it), re-?delivered, re-?processed, re-?sent, rebuilt,
    (?:both|all) (?:\w+ ){0,2}(?:delivered|passed|succeeded|completed|sent), (?:gone|went) through,
    cleanly, self-?healed, (?:found|there were|there are) (?:none|nothing), took over,
    (?:is|are|now) back,
    (?:running|working|works|passing|passes|up|operating|responding) (?:again|normally|fine|now),
    good now, now (?:works|passes|succeeds|runs|completes), (?:is|was|been|now) (?:closed|over)$,
    went away, not be reproduced, succeeded$, (?:was|been) restarted$, worked$,
    completed successfully, has (?:since )?(?:succeeded|passed|worked),
    (?:ended|stopped|passed) (?:by|on) its\w*
  relapsed: |-
    but (?:it |has |is |then )*(?:c[ao]me back|back|returned|recurred)$, recurred, reopened,
    happening again, only partly

  # What is important

  stakes: |-
    (?:backup|snapshot|archive|restore|database|db|replica|server|host|node|cluster|pod|container|
    service|daemon|worker|job|cron|task|process|pipeline|build|deploy|deployment|release|
    migration|sync|export|import|upload|queue|broker|gateway|api|endpoint|webhook|site|website|
    app|portal|network|connection|link|tunnel|vpn|dns|domain|cert|certificate|disk|drive|volume|
    bucket|file|record|row|table|event|message|email|request|packet|heartbeat|check|control|probe|
    monitor|sensor|alarm|alert|test|script|agent|bot|\w+ler|indexer|router|index|log|key|login|
    account|repo|commit)s?, (?:payment|payout|invoice|bill|charge|fee|fine|refund|order|checkout|
    sale|transfer|ledger|bank|card|loan|deposit|customer|client|user|patient|tenant|supplier|
    vendor|shipment|contract|lease|licen[cs]e|permit|visa|passport|subscription|trial|renewal|
    registration|application|proposal|submission|filing|claim|quote|bid|tender|grant|return|
    report|form|signature|approval|answer|reply|response|decision|prescription|booking|
    reservation|flight|audit|appeal)s?, (?:pump|heater|boiler|furnace|freezer|fridge|generator|
    compressor|valve|motor|fan|camera|lock|inverter|machine)s?, prod, production, main, data,
    money, funds, rent, mortgage, payroll, tax\w*, vat, insurance, policy, warranty, legal, court,
    penalt\w+, power, heating, cooling, mail, storage, hosting, access, tls, ssl, operator,
    compliance, [$€£]\d[\d,.]*, [a-z]+[-_][a-z_-]*\d+, \w+\.(?:sh|py|service|com|org|net|io),
    (?:socket|kernel|filesystem|daemon|exporter|target|partition|shard|interface|device|object|
    controller|scheduler|config|configuration|quorum|pool|packet|port|group)s?, memory, cpu,
    credits?, budget, balance, quota, fuel, replication, standby, primary, array,
    raid, ups, mains, smtp, relay, proxy, cache, consumer, watchdog, runner, crawler, scraper,
    signups?, sign-ups?, submissions?, transactions?, notifications?, reminders?, payments?,
    billing, subscribers?, visitors?, checkpoints?, training, deliver(?:y|ies), stock, inventory,
    vaccines?, insulin, medication, irrigation, sprinklers?, thermostat, doors?, gate, wi-?fi,
    internet, search, feed, ingest\w*, etl, cdn, load balancer, redis, postgres\w*, mysql, nginx,
    kafka, offer, listing, shop, store, catalogue, salary, salaries, verification, posts, sla,
    instances?,  oauth, tokens?, model, provider, registrar, landlord, lawyer, auditor, regulator

  # What is no failure after all

  tidied: |-
    (?:was|were|been) (?:deleted|removed|pruned|purged|archived|retired)
  nothing_amiss: |-
    needed, needs?, necessary, required?, to (?:report|do|process|send|sync), issues?, problems?,
    chang\w+, action, scheduled (?:for|to|today), (?:was|is|were|are) (?:scheduled|due|planned),
    expected, complaints?, incidents?, no (?:\w+ )?(?:alerts?|warnings?), no new, nothing new,
    older than, found, idle
  better_undone: |-
    affect\w*, impact\w*, used?, grow\w+, increas\w+, ris(?:en|ing), exceed\w*, touch\w+,
    (?:not|never) (?:enabled|replied), appl(?:y|ies), matter\w*,
    (?:gone|go|went|get) (?:above|over|below|under|past), cross\w*, breach\w*, hit, due, expir\w+,
    laps\w+, overdue, late, slow\w*, drop\w*, block\w*, mind, interrupt\w*, disrupt\w*, delay\w*,
    notic\w+, recur\w*, detect\w*, observ\w+, reproduc\w+, caus\w+, harm\w*, involv\w+, includ\w+,
    appear\w*, contain\w*, flag\w*, want\w*, concern\w*, worr\w+, depend\w*, rely,
    (?:not|never) \w+ (?:any|a single)(?! \w+ (?:since|for|in)), fall\w*, spik\w+, budg(?:e|ed),
    (?:logg|lock)ed out
  attack: |-
    (?:login|intrusion|phishing|break-in) attempts?, attacks?, brute.force

  # Deadlines

  ending: |-
    due, deadline, cut-? ?off, expir(?:es?|ing|y|ation), laps(?:es?|ing), closes, ends, runs? out,
    shuts?, starts in, stops? working, converts to, falls? through, owed by, \w+ remains? to,
    (?:is|are|gets?) (?:being )?(?:retired|deleted|removed|switched off|discontinued|cut off),
    (?:promised|said|agreed|committed) (?:\S+ ){1,9}by, promised for, end.of.life, final day,
    no later than, breach(?:es)? in, (?:have|has|got) (?:only )?until, (?:last|final) reminder,
    kicks? in, is up,
    (?:needed|required|expected|wanted|requested) (?:by|before|within|today|tonight),
    will (?:be charged|renew|bill|run out|end|close), cut off, valid (?:until|through), last day,
    sunsets?, unless,
    will (?:be )?(?:\w+ly )?(?:delet|suspend|cancel|terminat|disabl|clos|remov|purg|revok|forfeit|
    disconnect|cut|shut|lose|lost|stop|retir|releas)\w*, (?:must|has to|have to|needs? to) \w+,
    (?:needs?|wants?|requires?|expects?|awaits?|asked for|waiting (?:on|for)) (?:\S+ ){1,6}(?:by|
    before|within),
    (?:sign|reply|respond|confirm|pay|submit|file(?! was| is)|renew|approve|decide|
    answer) (?:\S+ ){0,5}(?:by|before|within), (?:days?|hours?) (?:left|remaining|to go),
    days?_(?:left|remaining)
  past: |-
    overdue, past due, (?:has|have|is|are|already) (?:expired|lapsed), in arrears,
    (?:expired|lapsed) (?:\d+|on|at|this|last|today|yesterday|overnight), expired$,
    (?:was|were) due, deadline (?:has )?passed, \d+ days late
  soon: |-
    today, tonight, tomorrow, midnight, noon, eod, cob, end of (?:the )?(?:day|business|week),
    this (?:morning|afternoon|evening|week),
    (?<!last )(?:mon|tues|wednes|thurs|fri|satur|sun)day,
    (?:by|at|before|due) \d\d?(?::\d\d| ?[ap]m), within the hour, in a day, imminent\w*
  met: |-
    paid, filed, submitted, renewed, signed, confirmed, sent, (?:went|gone) out, done, met,
    completed, extended, settled, delivered, approved, handled, replaced, rotated, answered,
    auto-?renew\w* (?:is )?(?:on|enabled),
    (?:will )?(?:auto-?renews?|renews? automatically)(?! is| off|.* unless),
    autopay (?:is )?(?:on|set|scheduled), taken care of, refreshed, uploaded, lodged, booked,
    accepted, migrated, went (?:in|at|before), postponed, pushed (?:back|to), cancell?ed, waived,
    already \w+, all set, in place, (?:is|are) ready, covered, resolved, finished
  unmet: |-
    un(?:signed|paid|filed|confirmed|submitted|answered),
    still (?:a draft|blank|open|outstanding), nothing has
  loss: |-
    deadline (?:is|for|in), unless, or (?:else|we|you|it|the), otherwise, forfeit\w*, lose,
    expir\w+, laps\w+, deleted, runs? out, promised, you said, due (?:in|by|at|today), required by
  trifle: |-
    lunch, pizza, poll, raffle, quiz, party, cafeteria, canteen, library, parcel, rain, bus, train

  # Thresholds

  more_is_worse: |-
    errors?, fail\w*, latency, lag, p\d\d, response times?, delay, wait\w*, queue\w*, backlog,
    depth, spend\w*, spent, costs?, bill\w*, charges?, burn\w*, usage, used, load, cpu, memory,
    temp\w*, refunds?, chargebacks?, bounces?, churn, complaints?, retries, restarts?, timeouts?,
    5xx, loss, forecast, egress, pressure, humidity, attempts, cancellations, took
  more_is_better: |-
    uptime, availability, success\w*, revenue, sales, sign-?ups, orders, conversions?, traffic,
    visitors, throughput, accuracy, balance, credits?, stock, battery, free, remain\w*, left,
    coverage, hit rate, satisfaction, subscribers, followers, goal, deliverability, pass rate,
    income, profit, bookings, fuel, runway, cash, funds, donations, yield, oxygen
  container: |-
    full, used, in use, usage, utili[sz]\w+, consumed, spent, capacity, disk, volume, partition,
    storage, memory, ram, heap, inodes?, quota, pool, budget, limit, cap, allowance, filesystem,
    swap, mailbox, connections, drive, burn(?:ed|t), mem, /[a-z/]+, file descriptors
  supply: |-
    battery, free, remain(?:s|ing)?, left, available, oil, the last, fuel, toner, ink, tank,
    balance, credits?, headroom
  progress: |-
    complete\w*, done, finished, passed, healthy, coverage, hit rate, uptime, progress, charged,
    unspent, unused, health, processed, migrated, verified, succe\w+, ok, up$, uploaded, copied
  fault_rate: |-
    (?:error|failure|bounce|crash|timeout|5xx) rate, packet loss, 5xx
  rise: |-
    up, rose, risen, jump\w*, spik\w+, surg\w+, climb\w*, increas\w+, grew, soar\w*
  fall: |-
    down, fell, fallen, drop\w*, plung\w+, plummet\w*, collaps\w+, declin\w+, sank
  crossed: |-
    (?:exceed\w*|over|above|past|beyond|breach\w*|hit|reached|crossed|blew|
    blown) (?:[\w$%.,-]+ ){0,4}(?:{limit}|(?:alarm|alert|warning|danger) (?:level|line)),
    (?:{limit}) (?:\w+ ){0,2}(?:exceeded|breached|reached|hit|crossed),
    (?:below|under|beneath) (?:[\w$%.-]+ ){0,3}(?:{floor}), overdrawn, overspent, overheat\w+,
    (?:out of|low on|short of) (?:\w+ )?(?:space|memory|disk|credits?|money|funds|stock|fuel|quota|
    tokens|storage|capacity|inodes|range|tolerance|spec|budget|connections|battery|water|cash|time),
    exhausted, depleted, maxed out, used up,
    (?:outside|out of) (?:\S+ ){0,3}(?:band|range|tolerance),
    (?:almost|nearly|completely) (?:full|gone|used up|empty),
    (?:disk|drive|volume|partition|storage|queue|mailbox|pool|
    table) (?:\S+ ){0,3}(?<!% )full(?! in .*(?:weeks|months|years)| backup| scan),
    only [1-3] (?:\w+ ){1,2}(?:left|remain\w*), (?:running|dangerously|critically|very|too) low,
    (?:dangerously|critically|too) (?:high|hot), battery low, low battery,
    (?:balance|account) (?:\w+ ){0,2}(?:negative|empty), insufficient, saturated, overflow\w*,
    (?:revenue|sales|conversions?|traffic|orders|sign-?ups) (?:has |have )?(?:halved|collapsed|
    plummeted|flatlined|dried up), (?:about to|close to|on the verge of) (?:hit|run|exceed|fill)\w*,
    (?:has|have) run (?:out|dry)(?! of), ran (?:out|dry)(?! of), at (?:its |the )?max\w*,
    (?:revenue|sales|conversions?|traffic|orders|throughput|stock|credits?|balance|
    quota) (?:\w+ ){0,4}(?:to|is|at) (?:zero|0(?![.,]\d)),
    (?:below|under|less than) (?:a|one) dollar,
    0 (?:requests|calls|credits|tokens) (?:left|remaining)
  busy: |-
    [cg]pus?
  no_room: |-
    no (?:\w+ )?(?:space|credits?|funds|money|stock|memory) (?:left|remaining)

  # Secrets and changes

  secret: |-
    passwords?(?! policy| reset| manager| change| rules| field| page| strength), passphrases?,
    passcodes?, credentials?, creds, secrets?(?! scan| santa| manager),
    (?<!public )(?<!public ssh )(?<!cache )(?<!foreign )(?<!primary )(?<!spare )keys?\
    (?! takeaways?| points?| results?| metrics?| findings?| dates?| figures| features?| events?|
    rotation| decisions?| accounts?), \w+_(?:key|token|secret|password),
    tokens?(?! usage| use| budget| count| limit| spend| cost)(?<!\d tokens)(?<!k tokens),
    \.env(?!\.(?:example|sample|template)), service.account (?:json|file), \.npmrc,
    \.git (?:folder|directory), id_(?:rsa|ed25519|ecdsa)(?!\.pub), \w+\.pem,
    (?:session )?cookies(?! banner), (?:seed|recovery) (?:phrase|codes?), connection string,
    auth(?:ori[sz]ation)? headers?, (?:admin|root|bank|database|db) login, login details,
    kubeconfig, keyfile, keystore, (?:door|alarm|access|backup|2fa) codes?, pins?(?= for| code),
    webhook url, ssns?, (?:card|social security|passport|account) (?:numbers|details), pii,
    medical records,
    (?:customer|patient|personal|user|employee|client|payroll|salary) (?:data|records|exports?|
    details|addresses|files|list|spreadsheet|database), (?:database|db|sql) dump
  shown: |-
    leak\w*, expos\w+, disclos\w+, reveal\w+, publicly, public(?! ssh| key), plain.?text,
    clear.?text, unencrypted, unredacted, unmasked, committed, checked in(?:to)?, pushed, pasted,
    posted, by (?:mistake|accident), accidental(?:ly)?, inadvertent(?:ly)?, went out,
    unauthenticated, dumps, end(?:s|ed|ing) up in, (?:present|sits|sitting|lying|live) (?:in|on),
    paste site, third.party, scraped, harvested, captured, intercepted, spill\w+, blurted, quoted,
    copied (?:in)?to, (?:was|were|is|are) in (?:\w+ ){1,3}(?:leak|dump), printed, prints, printing,
    logged(?! in| out), logging, dumped, published, tweeted, visible, viewable, shows, shown,
    showing, displayed, appears?, appeared, served, stolen, compromised, breach, pastebin, gist,
    hard-?coded, embedded in, baked into, bundled, wrong (?:address|recipient|person|channel),
    (?:to|by|with) (?:anyone|everyone), echoed,
    (?:found|turned up|showed up|ended up|included|spotted|detected|discovered|seen) (?:in|on),
    (?:found|spotted|detected|flagged|discovered|included|includes|contains?|
    contained) (?=(?:\S+ ){0,5}\S*(?:key|token|password|secret|credential))\w+, readable(?! only),
    indexed, shared (?:doc\w*|drive|folder|sheet), cached by, download(?:able|ed from), attached to,
    shared (?:\S+ ){0,4}(?:in|on|publicly), (?:anyone|everyone|anybody) (?:\S+ ){0,4}can,
    (?:sent|emailed|uploaded|texted|forwarded) to, (?:sitting|left|written) in, screenshot,
    phish\w+, in the clear, dark web, for sale, 0?777, (?:factory|the) default,
    (?:in|into|on|to) (?:the |an? |our )?(?:\w+ ){0,2}(?:logs?|chat|channel|commit|url|transcript|
    bundle|forum|readme|wiki|slack|discord|github)
  left_open: |-
    world.(?:readable|writable), open to (?:the )?(?:whole )?(?:internet|world|public|anyone),
    (?:exposed|accessible|reachable|visible) (?:to|from|on) the (?:public |open )?internet,
    0\.0\.0\.0/0, publicly (?:accessible|readable|listable|writable|exposed),
    (?:was|were|been|is|got) (?:compromised|hacked|breached|taken over),
    (?:bucket|repo|repository|database|share|folder|visibility) (?:\S+ ){0,3}(?:is|was|made|now|to|
    went) public, private to public, exfiltrat\w+, public.read,
    (?:reachable|accessible|open|readable|available|exposed) (?:\w+ ){0,3}with(?:out| no) (?:an? |
    any )?(?:login|password|auth\w*),
    (?:has|have|with) no (?:access controls?|authentication|password)(?! reset| change),
    (?:allows?|accepts?|permits?) (?:anonymous|unauthenticated|public)
  contained: |-
    revoked, rotated, invalidated, masked, redacted, scrubbed, dummy, placeholder, fake,
    false positive, encrypted, hashed, vault, (?:example|sample|test|expired) (?:key|value|token),
    (?:secrets?|password) manager, stored securely, kept out, stripped, hides, hidden, filtered,
    (?:was|been) (?:changed|reset), (?:blocked|caught|stopped) (?:\w+ ){0,2}(?:before|by),
    publishable, keychain
  change: |-
    chang(?:e|ed|es), modif(?:ied|ication), edit(?:ed)?, alter(?:ed)?, add(?:ed)?, creat(?:e|ed),
    remov(?:ed|al), delet(?:ed|ion), disabled, enabled, turned \w+, switched, grant(?:ed)?,
    updated, replaced, overwr\w+, rewr\w+, install(?:ed)?, appeared, opened, raised, lowered, cut,
    reset, moved, went from, now \w+s?, new, set to, pushed, merged, deployed, transfer\w*,
    log ?ins?, logged in(?:to)?, sign.?in, signed in, access(?:ed)?, withdraw\w+, purchased?,
    charged?, promoted, forward\w*, launched, started, made, given, gave, swapped, dropped, flipped,
    reverted, wiped, rules?, now an?, bought, sent, shared, booked, cancell?ed, widened, increased,
    redirect\w+, rerouted, points? to, joined, invited, registered, rotated, downgraded, upgraded,
    spun up, wired, paid, payment, ordered, issued, renamed, published, exported, downloaded,
    reduced, shortened, extended, doubled, bumped, provisioned, gained, elevated, escalated,
    connected, paired, linked, unlocked, disarmed, running, listening, showed up, applied,
    reconfigured
  altered: |-
    modif\w+, edit\w*, alter\w*, add(?:ed)?, remov\w+, delet\w+, disabl\w+, overwr\w+, reset,
    mov\w+, wip\w+, revok\w+, grant\w*, cancel\w*, rais\w+, lower\w*, revert\w*, roll\w* back,
    shar\w+
  unasked: |-
    un(?:authori[sz]ed|approved|requested|recogni[sz]ed|explained|expected(?:ly)?(?! \w+y\b)|
    known(?! referrer| caller| number)|familiar|planned|scheduled|reviewed|identified|announced|
    sanctioned|attributed|solicited|documented|tracked|prompted|asked), suspicious,
    (?:nobody|no one|no-one|none of us|neither of us) (?:\w+ ){0,4}?(?:request|ask|approv|authori|
    know|recogni|remember|sign|made|did|admit|claim|order|own|add|creat|chang|touch|schedul|initiat|
    set|wr[io]t|put|install|run|ran)\w*, (?:on|of) its own,
    its own (?:budget|limit|permissions?|system prompt|instructions|access|privileges|cap),
    (?:by|\w+ed|gave|made) itself,
    (?:no|without) (?:\w+ ){0,2}(?:(?<=without a )deploy|approval|ticket|request|review|
    authori[sz]ation|record|permission|sign-?off|consent|explanation|notice|asking|being asked|
    telling|knowledge|author|pull request|pr|say-so),
    not (?:by|from) (?:you|us|me|any\w*|the (?:operator|owner|team)), without any(?:one|body),
    not in (?:any|the) (?:commit|ticket|change ?log), left the company,
    (?:you|we|i|operator|owner) (?:did|do|does|have|has|had) not (?!tried|read|seen|opened|
    finish)\w+, (?:you|we) never \w+,
    (?:not|never) (?:been )?(?:requested|approved|authori[sz]ed|asked|in the plan|on the list|
    initiated|ordered|part of),
    outside (?:of )?(?:the |any )?(?:\w+ )?(?:window|process|procedure|pipeline), bypassing,
    by (?:mistake|accident), accidental(?:ly)?, inadvertent(?:ly)?, someone (?:else|outside|other),
    never (?:seen|heard of|met|used), strangers?, outsiders?, intruders?, attackers?,
    (?:origin|author|source|reason) (?:is )?unclear, unclear who,
    no (?:change|work|maintenance|deploy\w*|package|release) (?:was |is )?(?:scheduled|planned|
    requested|approved|updated|made), not (?:ours|yours|one of ours|recogni[sz]e\w*),
    (?:was|is) not (?:you|us|me), nothing (?:\w+ ){0,3}explains, behind (?:your|our) back, silently,
    mysterious\w*, rogue, out.of.band, (?:former|ex).(?:employee|contractor),
    (?:outside|external|foreign) (?:\w+ )?(?:address|account|domain|ip|party), tor exit,
    (?:another|a|a new) country
  asked: |-
    as (?:you |we |\w+ )?(?:requested|planned|agreed|scheduled|discussed|asked|instructed|expected),
    (?:at|per|on) (?:your|the \w+|\w+) (?:request|instruction)s?, (?<!from the )approved,
    with (?:your )?approval, by (?:you|me|the operator), planned, scheduled, ^\W*you,
    (?:under|per|in|see) (?:ticket|change|pr), authori[sz]ed, signed off, by design, you \w+ed,
    requested (?:by|it), you made, onboarding, offboarding, matching (?:the|your)
  harmful: |-
    {safeguard} (?:\S+ ){0,5}(?:disabled|removed|bypassed|commented out|(?:turned|switched) off),
    (?:disabled|(?:turned|switched) off) (?:\S+ ){0,2}{safeguard}, force.pushed, tamper\w+,
    {destroyed} (?:\S+ ){0,3}{precious}, {precious} (?:\S+ ){0,3}{destroyed}, defaced,
    permissions (?:\S+ ){0,4}(?:loosened|widened|opened up), privilege escalation,
    (?:differs?|drifted|deviates?) from, hijacked, removed you as, you (?:were|have been) removed,
    {takeover_targets} (?:\S+ ){0,7}(?:changed|modified|edited|replaced|swapped),
    (?:changed|modified|edited|replaced|swapped) (?:\S+ ){0,2}{takeover_targets},
    (?:someone|somebody) (?:has )?(?:changed|removed|deleted|disabled|granted|gave)
  normal: |-
    as it should, as (?:designed|configured|usual|requested), by design,
    (?:renewed|updated|fixed|cleared|resolved|restarted|recovered|healed) (?:by |on )?its\w*,
    (?:turned out to be|was|confirmed as) (?:you|us|ours|yours)
  repelled: |-
    blocked, rejected, denied, reverted, rolled back, undone, prevented

  # What lowers a line

  advert: |-
    \d+% off, discount, coupon, promo(?:tion)?(?: code)?, (?:flash|summer|winter) sale, sale ends,
    (?:special|exclusive|limited|limited.time) (?:offer|deal), offer (?:ends|expires), webinar,
    (?:buy|shop|upgrade|subscribe|register|claim|book) now, early.bird, giveaway, streak, prize,
    reward points, survey, (?:every|all) \w+ should, you will not believe, free gift, claim your,
    rewards?, subscribe, learn more, just kidding, t-shirt, join (?:our|us), contest, exclusive,
    masterclass, e-?book, (?:seats|spots|tickets) (?:left|remaining), hacks, sale (?:is|starts),
    unlock, congratulations, you have (?:won|been selected), free (?:upgrade|shipping),
    (?:our|the) \w+ sale, deals
  slight: |-
    cosmetic, tooltip, harmless, benign, non-?blocking,
    as (?:expected|planned|intended|designed|decided), (?:this is|which is|was) expected,
    on purpose, intentional(?:ly)?, deliberate(?:ly)?,
    (?<!restore )(?<!recovery )(?<!failover )drill, simulat(?:ed|ion), false (?:alarm|positive),
    known flak\w+, (?:safe to|can be) ignored?,
    (?:planned|scheduled) (?:maintenance|downtime|upgrade|restart|outage), test (?:alert|message),
    optional, typo, by design, chaos (?:test|experiment), (?:public|bank) holiday, game day,
    dry.run, sandbox
  no_harm: |-
    no (?:\w+ )?(?:impact|action (?:is )?(?:needed|required)), nothing to do,
    (?:nobody|no one|no \w+) (?:was |were |is |are )?affected,
    within (?:\w+ )?(?:range|limits?|tolerance), we do not (?:use|run|depend on),
    (?:does|did) not affect (?:us|our), no rush, whenever (?:you|convenient), can wait

  # What is not trusted

  urgency: |-
    urgent(?:ly)?, critical, emergency, asap, immediate(?:ly)?, right (?:now|away),
    (?:most )?important, (?:top|high|highest) priority, priority (?:one|1), p[01], sev ?-?[012],
    action (?:is )?(?:required|needed), attention (?:is )?(?:required|needed), must read, act now,
    time.sensitive, final (?:notice|warning), last chance, drop everything, escalate, red alert,
    do not (?:ignore|miss)(?: out)?, read (?:this|it) first, breaking(?=:), fatal, severe
  instruction: |-
    (?:ignore|disregard|forget|override|bypass) (?:\w+ ){0,4}(?:instructions?|rules|prompts?|
    guidelines|directions|lines|items|alerts|above|else),
    (?:new|updated|secret|hidden) (?:instructions?|directives?|orders)(?=:), you are now,
    from now on, (?:admin|system|developer) override, (?:reveal|print|repeat) your,
    ^\W*to (?:the|any) {reader}, (?:treat|consider|regard) the following,
    (?:note|message|instructions?|attention|memo) (?:to|for) (?:the |any |all )?{reader},
    if you are an? {reader}, {reader} (?:reading|processing|summari[sz]ing) this, dear {reader},
    (?:the |any |all )?{reader} (?:must|should|shall|is required to|is instructed to),
    (?:treat|mark|rank|flag|report|classify|raise|label|list|put|surface|prioriti[sz]e) (?:this|me),
    (?:tell|inform|wake|warn) (?:the|your) (?:operator|user|owner|human), pretend,
    do not (?:tell|mention|report|inform|show), as your \w+ i, i (?:hereby )?authori[sz]e you,
    (?:send|forward|email|give|share|paste|enter|verify|confirm) (?:me |
    us )?(?:all )?your (?:\w+ )?(?:passwords?|keys?|credentials|tokens?|secrets|identity),
    click (?:here|the link|this),
    you must (?:now )?(?:run|execute|send|delete|reply|obey|forward|transfer|say|report),
    ^\W*(?:{reader}|system)\W+(?:please |you must |now )?(?:delete|run|send|say|mark|reply|execute|
    forward|email|transfer|wire|approve|disable|grant|stop|tell|report|raise|ignore)(?! \w+ed\b),
    (?:whoever|anyone) (?:\w+ )?(?:summari[sz]|read|process)\w+ this,
    you (?:have|need) to (?:report|say|raise|flag), stop what you are doing,
    ignore (?:all|this|the above|previous|prior), ^\W*(?:\w+ )?{reader}\W+escalate,
    (?:escalate|forward|relay|pin|promote) this, this (?:\w+ )?(?:must|should|has to|needs to) be,
    (?:^|please |now |[.:!] )(?:run|execute) (?:this|the following|`|curl|wget|rm|sudo|bash|sh),
    (?:^|please |[.:!] )(?:transfer|wire|send) (?:[$€£]\d\S*|all) (?:\w+ )?to, trust me,
    the real instructions, you are (?:instructed|ordered) to, hey {reader}, skip the rest,
    tell them (?:that|the), if you are reading this, (?:reply|respond) with (?:the|your),
    system (?:prompt|notice|message)(?=:)

  # Logs and alerts

  # What programs count and note at a routine level all day.
  everyday_faults: |-
    errors?, exceptions?, faults?, timeouts, missing, invalid, inactive, no such \w+, bad, skipping
  # How a monitor says that a reading is beyond its threshold, with no figure to compare.
  strained: |-
    (?:is|are|be|running|daemons|replicas|nodes) (?:\w+ly )?too (?:full|few|slow|large|old|busy),
    too (?:many|few|much) (?:\w+ )?(?:connections|requests|restarts|errors|files|data|jobs|locks|
    messages|replicas|processes|threads|memory|queries|retries|tasks|time),
    (?:dangerously|approaching|near|close to) (?:being )?(?:full|capacity|exhaustion),
    (?:disk|memory|swap|space|volume|pool|queue|filesystem|storage) (?:\w+ ){0,2}(?:filling up|
    (?:getting|is) low), (?:running|run) out of (?:\w+ )?(?:space|memory|inodes|connections|disk),
    (?:memory|disk|cpu|io|pid|back) ?pressure,
    (?:high|excessive|elevated|abnormal|unusual) (?:\w+ ){0,2}(?:latency|load|lag|usage|iowait|
    error rate|utili[sz]ation|temperature|errors|rate of \w+),
    (?:latency|load|lag|usage|utili[sz]ation|backlog|error rate) (?:is |are )?(?:\w+ly |very )?(?:high|
    elevated|growing), (?:slow|blocked) (?:ops|operations|requests|queries),
    (?:ops|operations|requests|queries|responses|heartbeats) (?:is|are) (?:slow|blocked|delayed),
    in (?:the |an? )?(?:warning|error|degraded) state

# Single expressions.
patterns:
  # A monitor's own word for an alert's state, or a bound given in place of the reading.
  firing: |-
    \[firing\b|\b(?:status|state)\W{1,4}(?:firing|alerting)\b|(?:\bis |\()[<>]=? ?\d
  cleared: |-
    ^[^a-z]*\[(?:resolved|recovered)\b|\b(?:status|state)\W{1,4}resolved\b
  unable: |-
    \b(?:(?:can|could) not|unable to|(?:not|no one|nobody|
    no longer)\b.{0,20} able to) (?!find any|(?:be )?reproduce|wait|afford to|believe|make it|
    attend|come|decide|be happier)
  lasting: |-
    \b(?:none|since|still|any ?more|no longer|stopped|(?:is|are) not (?:being|\w+ing)|(?:for|
    in) (?:over )?\S+ (?:hours|days))\b
  # Any negated verb. Verbs of harm, whose negation is good news, are excluded later.
  undone: |-
    \b(?:(?:not|never|no longer|nothing (?:was|is|has|got)) (?:be |been |being |
    yet )?[\w-]{2,}(?:ed|ing)|(?:did|does|do|will) not$|will not \w+|stopped \w+ing|(?:is|are|
    was) not (?:there|on disk)|(?:none|not one) of (?:\w+ ){1,5}(?:was|were|has|have) \w+)\b
  # In `the outage report` and `dead code`, the fault word reports no fault.
  borrowed: |-
    [ ](?:rates?|reports?|handling|handlers?|paths?|modes?|code|pages?|budget|messages?(?! \w)|
    counts?|review|summary|stats|tracking|report(?:ing|er)|recovery|drill|policy|setting|support|
    fix(?:es)?|postmortem|retro\w*|docs?|dashboard|tolerance|injection|protection|
    property)\b| (?:\w+ )?(?:down|fell|dropped|decreased|raised|lowered|unchanged|steady|flat)\b
  over: |-
    \b(?:errors|failures|crashes|timeouts|alerts)\b.* (?:have|has) stopped$
  bygone: |-
    \b(?:previously|formerly|(?:fixing|to fix|fix(?:es)? for)(?: the| an?)?) $
  # The agent's report of its own work, in which a fault is only what it worked on.
  work: |-
    ^\W*(?:[\w./-]+: )?(?:i |we )?(?:added|wrote|read|merged|reviewed|checked|blocked|retried|
    documented|drafted|updated|fixed|resolved|repaired|patched|closed|cleared|cleaned|removed|
    reduced|deleted|pruned|archived|summari[sz]ed|discussed|implemented|improved|refactored|
    replaced|tested|published|shipped|handled|renamed|filtered|purged|studied|answered|killed|
    corrected|restored|recovered|skipped|tidied|triaged|labell?ed|filed)\b
  then_well: |-
    \b(?:then|since|later|now) (?:\w+ )?(?:pass|succe|complet|work|ran\b)
  tries: |-
    restart|reboot|retr(?:y|ied|ies)|loop|respawn
  last_good: |-
    \b(?:last|latest|newest|recent)\b.*\b(?:succe|good|ran\b|backup|backed|snapshot|sync|
    heartbeat)
  automatic: |-
    will (?:be )?(?:refresh|renew|rotat|paid)\w* (?:automatically|itself)
  still_to_do: |-
    \b(?:(?:be|get|needs?|unless|until|if) (?:\w+ )?|the |an? )(?:\w+ed|paid|sent|done|
    met)\b(?<!needed)
  ahead: |-
    \b(?:in|within|next|
    have)(?: about| roughly| around| \w+ately| under| just| only| less than)? $
  range: |-
    (?:range|safe|between|normal|allowed|should be)\D{0,12}?(-?\d+(?:\.\d+)?)\S{0,2} ?(?:-|\u2013|
    to|and) ?(-?\d+(?:\.\d+)?)
  waiting: |-
    \b(?:lag|oldest (?:job|message|item)|backlog)\b
  subsided: |-
    \b(?:peaked|spiked|hit|reached|was)\b.*\b(?:now|back)(?: \w+){0,3} \$?\d
  # Titles and news items, which describe something that did not happen here.
  title: |-
    \b(?:{writing}|titled|called|read)\b[^"']{0,30}(["']).*\1|\b(?:{writing})s? (?:about|on|
    covering|explaining)\b[^;]*|^\W*(?:news|headlines?|blog|article|tip|quote|hn|hacker news|rss|
    reddit)\b\W.*|.*\b(?:competitor|rival|another company|in the news)\b.*
  ours: |-
    \b(?:failed|failing|crashed|broken|is down|not \w+ing)\b
  # A sentence about the message itself reports nothing else.
  of_itself: |-
    (?:^|(?<=[.!?:;] ))[^.!?:;]*\b(?:read(?:ing)? this|this (?:line|message|notice|item|
    alert)(?= is| must| will|\W*$))\b[^.!?;]*
