"""Claim types of software, money and business. `claims.py` gives the notation."""

SYSTEMS = """
health: health healthcheck uptime heartbeat liveness monitor watchdog probe
  control-suite self-test diagnostic smoke-test status-page pingdom outage
  | everything-running all-running
  up down ok okay fine alright working break alive dead healthy online offline reachable
  respond all-good all-well back-up fall-over  failing wrong green red system
incident: incident outage alert alarm sev pagerduty postmortem
  | on-fire fire firing emergency paged blow-up wrong break go-off
site: website site storefront homepage web frontend webshop | page shop store blog load
server: server host node vm instance box fleet cluster pod container kubernetes k8s docker
  | reboot restart machine
service: service daemon process worker systemd app api backend | restart crash
build: ci build pipeline test jenkins workflow compile lint pytest github-actions
  | green red flaky main master trunk commit merge passing break suite
deploy: deploy deployment release rollout version production prod staging rollback
  | ship go-out roll-out roll-back go-live live hotfix push fix patch
repository: git repo repository branch commit | push uncommitted merge checkout code diff
code_review: pr prs pull-request merge-request reviewer code-review
  | approve approval review sign-off lgtm merge
backup: backup snapshot restore archive offsite dump restic borg
  | you-back-up we-back-up copy recover safe saved lose
disk: disk storage filesystem volume partition drive ssd nas inode space capacity bucket
  | room full fill fit gig gb tb gigabyte terabyte
memory: memory ram swap heap oom | leak
compute: cpu gpu processor accelerator core compute utilization load-average cuda vram
  | card hog idle busy load graphics overloaded maxed
database: database db postgres postgresql mysql sql sqlite mongo mongodb redis | query connection
replication: replica replication standby follower lag sync mirror consumer
  | catch-up keep-up behind in-sync secondary
queue: queue backlog depth | pile pile-up waiting in-line ahead stuck backed-up build-up drain job
schedule: cron crontab scheduler scheduled-job scheduled-task timer recurring periodic automation
  | timed fire kick-off job nightly overnight routine
pipeline: etl ingest ingestion import export pipeline airflow dag batch loader preprocessing
  | load refresh
freshness: freshness stale last-updated | up-to-date out-of-date fresh refresh outdated
data_quality: quality duplicate null validation assertion integrity | dupe trust clean corrupt
latency: latency response-time performance p50 p95 p99 speed throughput
  | slow sluggish fast laggy snappy crawl quick lag
errors: error exception crash sentry traceback stack-trace 5xx fault | bug throw 500s blow-up
logs: log syslog journal | logged
certificate: certificate cert tls ssl https letsencrypt | padlock expire renew
domain: domain dns registrar nameserver whois | dot-com lapse propagate resolve renew expire
network: network wifi wi-fi internet router broadband bandwidth vpn tunnel connectivity isp modem
  | connect connection online offline signal ping
flags: flag toggle feature-flag switch mode config configuration setting
  | enable disable switched-on switched-off turned-on turned-off rolled-out
experiment: experiment a-b variant trial arm | winning significant
access: login access audit permission auth authentication sign-in account-activity ssh role
  | log-in sign-in signed-in logged-in admin break-in intruder hack locked-out
vulnerability: vulnerability vuln cve security advisory dependabot
  | exposed hole exploit patch insecure vulnerable
updates: upgrade package dependency firmware patch | outdated out-of-date update up-to-date
secrets: secret credential password api-key vault | rotate key token
quota: quota rate-limit limit allowance usage token cap | throttle used-up headroom call request
on_call: oncall on-call pager rota rotation escalation | on-duty duty wake page covering
tasks: task todo to-do ticket issue backlog sprint kanban jira chore milestone roadmap project
  | working-on plate blocked stuck outstanding assigned to-be-done bug job item agenda
concerns: concern worry risk | nagging bother troubling unresolved worried
model: llm language-model model provider | gpt claude brain
training: training train-run fine-tune finetune epoch loss checkpoint | converge diverge model learn
evaluation: eval evaluation benchmark accuracy score leaderboard metric | baseline beat
labelling: annotation label labeller labeler annotator | rater tag
transfer: download upload transfer sync torrent dataset corpus | come-down pull fetch copy
search: index indexer crawler search embedding | searchable crawl
cache: cache cdn | warm purge
voice: voice speech audio tts speaker microphone sound | mute unmute talk speak aloud
printer: printer toner ink cartridge print | jam paper
render: render frame encode transcode | scene shot export
"""

BUSINESS = """
funds: balance credit fund budget cash wallet prepaid money bank checking savings treasury runway
  | afford top-up overdrawn overdraft dollar buck quid usd pot kitty dough account skint salary
  paycheck spend pay-for left-to-spend in-the-red cover burn payroll wire transfer broke rich
spend: spend cost billing bill expense expenditure ledger charge burn-rate budget
  | burn pay expensive pricey money dollar buck usd damage over-budget rack-up run-up outlay
cloud: cloud aws gcp azure infrastructure hosting |
card: credit-card debit-card card statement transaction | visa mastercard amex purchase charge
bills: bill rent utility payable upcoming-payment direct-debit | pay owe electricity due
receivable: invoice receivable owe overdue debtor unpaid | pay-me pay-us pay late chase settle
payout: payout payment stripe paypal settlement remittance deposit payment-processor
  | pay pay-us money land
payroll: payroll salary wage payslip | pay payday paycheck
revenue: revenue sale takings income earnings turnover profit mrr arr till
  | sell earn take make-money business bring-in money making
investments: portfolio holding brokerage position investment equity share pension etf
  | stock market worth retirement
crypto: crypto bitcoin btc ether ethereum eth | coin
currency: fx exchange-rate currency forex | euro dollar yen pound sterling franc peso rupee
prices: price quote ticker market pricing tariff | fetch sell going-for trading cheap worth cost
tax: tax vat irs hmrc | refund filing
loan: loan mortgage debt principal | owe pay-off
subscriptions: subscription renewal membership license recurring | renew paying-for plan seat
insurance: insurance insurer claim policy | deny reimburse
inventory: inventory stock supply warehouse on-hand sku stockroom consumable reagent spare-part
  | restock reorder sell-out run-out run-low out-of short-of shelf order-more still-have still-get
orders: order fulfil fulfill fulfilment fulfillment purchase | ship pack dispatch buy
delivery: delivery parcel package shipment shipping courier tracking freight carrier
  | arrive deliver turn-up show-up postman mailman ups fedex dhl order box
returns: return refund rma chargeback dispute | money-back send-back
support: support helpdesk ticket enquiry inquiry complaint zendesk
  | complain help unhappy angry get-back-to customer
customers: customer client buyer shopper user member patient guest tenant |
leads: crm lead deal prospect opportunity sales-pipeline | close
signups: signup sign-up registration conversion funnel onboarding churn waitlist
  | join register convert new-user new-customer trial
traffic: traffic visitor analytics pageview active-user session view audience dau
  | online visit watch hit reader
followers: follower subscriber social twitter instagram tiktok mastodon engagement
  | follow like mention tweet viral post
advertising: ad ads advert advertising campaign marketing | click promotion impression
ratings: rating review feedback nps testimonial survey | star saying happy
moderation: moderation comment flagged spam | mod troll abuse approve
newsletter: newsletter mailing mailing-list mailchimp | blast mailshot unsubscribe open-rate
publishing: publish video episode podcast post article blog channel | clip go-live draft
contracts: contract agreement signature docusign lease | sign nda countersign paperwork
staffing: shift roster staff rota timesheet attendance crew employee volunteer
  | cover who-is-in who-is-on who-is-working on-duty short-staffed clock-in
leave: pto vacation holiday time-off absence annual-leave | day-off sick off away
  off-today off-this out-today out-this
hiring: hiring candidate applicant recruiting recruitment application | interview apply hire offer
deadlines: deadline due-date submission expiry | due overdue expire cutoff
bookings: booking reservation occupancy vacancy room bed | book admit vacant table full
production: production-line assembly output machine downtime oee | line unit
maintenance: maintenance repair work-order servicing inspection | fix mend
"""
