"""Claim types of software, money and business. `claims.py` gives the notation."""

SYSTEMS = """
health: health healthcheck uptime heartbeat liveness monitor watchdog probe control-suite self-test
  diagnostic smoke-test status-page pingdom outage health-check self-check service-status
  system-status availability check | everything-running all-running up down ok okay fine alright
  working break alive dead healthy online offline reachable respond all-good all-well back-up
  fall-over failing wrong green red system recover survive smoothly functioning operational downtime
incident: incident outage alert alarm sev pagerduty postmortem page-out escalation | on-fire fire
  firing emergency paged blow-up wrong break go-off go-wrong gone-wrong disaster
site: website site storefront homepage web frontend webshop url landing-page | page shop store blog
  load visitor-see reachable
server: server host node vm instance box fleet cluster pod container kubernetes k8s docker machine
  hardware cpu-load os operating-system | reboot restart uptime
service: service daemon process worker systemd app api backend container helper | restart crash die
  running alive hang
build: ci build pipeline test jenkins workflow compile lint pytest github-actions
  continuous-integration test-suite unit-test | green red flaky main master trunk commit merge
  passing break suite check broken
deploy: deploy deployment release rollout version production prod staging rollback deployed
  changelog | ship go-out roll-out roll-back go-live live hotfix push fix patch update upgrade
  feature went-out revert build launch
repository: git repo repository branch commit working-tree working-copy | push uncommitted merge
  checkout code diff unpushed dirty stash
code_review: pr prs pull-request merge-request reviewer code-review patch-review | approve approval
  review sign-off lgtm merge review-my waiting-on-me blocked-on
backup: backup snapshot restore archive offsite dump restic borg time-machine replication-copy |
  you-back-up we-back-up backed-up copy recover safe saved lose restorable saved-copy safe-copy
disk: disk storage filesystem volume partition drive ssd nas inode space capacity bucket zpool raid
  hard-drive hard-disk free-space | room full fill fit gig gb tb gigabyte terabyte headroom
  storage-left clear-out
memory: memory ram swap heap oom | leak swapping hungry
compute: cpu gpu processor accelerator core compute utilization load-average cuda vram load | card
  a100 h100 hog idle busy graphics overloaded maxed fan working-hard strain
database: database db postgres postgresql mysql sql sqlite mongo mongodb redis | query connection
  table lock deadlock
replication: replica replication standby follower lag sync mirror consumer
  | catch-up keep-up behind in-sync secondary
queue: queue backlog depth job-waiting pending-job job-queue work-queue pending-work | pile pile-up
  waiting in-line ahead stuck build-up drain job piling-up waiting-for-a clear behind outstanding
schedule: cron crontab scheduler scheduled-job scheduled-task timer recurring periodic automation
  scheduled nightly-job | timed fire kick-off job nightly overnight routine supposed-to-run
  overnight-job
pipeline: etl ingest ingestion import export pipeline airflow dag batch loader preprocessing
  | load refresh
freshness: freshness stale last-updated | up-to-date out-of-date fresh refresh outdated
data_quality: quality duplicate null validation assertion integrity | dupe trust clean corrupt
latency: latency response-time performance p50 p95 p99 speed throughput response | slow sluggish
  fast laggy snappy crawl quick lag loading-time responsive slowness
errors: error exception crash sentry traceback stack-trace 5xx fault failure-rate error-rate | bug
  throw 500s blow-up glitch fail complaint
logs: log syslog journal | logged
certificate: certificate cert tls ssl https letsencrypt | padlock expire renew run-out valid secure
  lock-icon
domain: domain dns registrar nameserver whois | dot-com lapse propagate resolve renew expire
  web-address
network: network wifi wi-fi internet router broadband bandwidth vpn tunnel connectivity isp modem
  internet-speed speedtest dropout ethernet lan | connect connection online offline signal ping
  drop-out cut-out buffering
flags: flag toggle feature-flag switch mode config configuration setting feature | enable disable
  switched-on switched-off turned-on turned-off rolled-out dark-mode live shadow on-or-off
experiment: experiment a-b variant trial arm | winning significant
access: login access audit permission auth authentication sign-in account-activity ssh role sign-on
  session | log-in signed-in logged-in admin break-in intruder hack locked-out logged-on got-in
  get-into
vulnerability: vulnerability vuln cve security advisory dependabot
  | exposed hole exploit patch insecure vulnerable
updates: upgrade package dependency firmware patch os-update system-update software-update
  pending-update | outdated out-of-date update up-to-date reboot restart install
secrets: secret credential password api-key vault | rotate key token
quota: quota rate-limit limit allowance usage token cap rate-limiting | throttle used-up headroom
  call request maxed call-left throttled
on_call: oncall on-call pager rota rotation escalation | on-duty duty wake page covering woken
  get-woken turn
tasks: task todo to-do ticket issue backlog sprint kanban jira chore milestone roadmap project
  to-do-list task-list action-item checklist work-item | working-on plate blocked stuck outstanding
  assigned to-be-done bug job item agenda list next-up forget chores get-done
concerns: concern worry risk | nagging bother troubling unresolved worried
model: llm language-model model provider | gpt claude brain which-model running-on
training: training train-run fine-tune finetune epoch loss checkpoint training-run | converge
  diverge model learn run blow-up nan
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
  account-balance | afford top-up overdrawn overdraft dollar buck quid usd pot kitty dough account
  skint salary paycheck spend pay-for left-to-spend in-the-red cover burn payroll wire transfer rich
  piggy-bank topped-up piggy run-dry dry-up broke-yet coffers purse reserve bankroll tab solvent
  pay-gone payday wages
spend: spend cost billing bill expense expenditure ledger charge burn-rate budget spending
  cost-report | burn pay expensive pricey money dollar buck usd damage over-budget rack-up run-up
  outlay tab outgoings set-us-back splurge blow burn-through
cloud: cloud aws gcp azure infrastructure hosting |
card: credit-card debit-card card statement transaction | visa mastercard amex purchase charge tap
  charged
bills: bill rent utility payable supplier-invoice upcoming-payment direct-debit
  | pay owe electricity due
receivable: invoice receivable owe overdue debtor unpaid accounts-receivable billed | pay-me pay-us
  pay late chase settle paid-up cough-up outstanding owes-me
payout: payout payment stripe paypal settlement remittance deposit payment-processor
  | card bounce decline pay pay-us money land
payroll: payroll salary wage payslip | pay payday paycheck
revenue: revenue sale takings income earnings turnover profit mrr arr till pos | sell earn take
  make-money business bring-in money making trade sold
investments: portfolio holding brokerage position investment equity share pension etf | stock market
  worth retirement shares dividend up-or-down gain
crypto: crypto bitcoin btc ether ethereum eth | coin
currency: fx exchange-rate currency forex | euro dollar yen pound sterling franc peso rupee
prices: price quote ticker market pricing tariff | fetch sell going-for trading cheap worth cost
tax: tax vat irs hmrc self-assessment | refund filing return tax-return
loan: loan mortgage debt principal | owe pay-off
subscriptions: subscription renewal membership license recurring | renew paying-for plan seat cancel
  trial
insurance: insurance insurer claim policy | deny reimburse
inventory: inventory stock supply warehouse on-hand sku stockroom consumable reagent spare-part
  stock-level | restock reorder sell-out run-out run-low out-of short-of shelf order-more still-have
  still-get left-in-stock low-on running-out supplies
orders: order fulfil fulfill fulfilment fulfillment purchase | ship pack dispatch buy sold sale
  bought
delivery: delivery parcel package shipment shipping courier tracking freight carrier eta | arrive
  deliver turn-up show-up postman mailman ups fedex dhl order box amazon van driver get-here
  on-its-way doorstep
returns: return refund rma chargeback dispute | money-back send-back
support: support helpdesk ticket enquiry inquiry complaint zendesk customer-support support-ticket |
  complain help unhappy angry get-back-to customer waiting-on-us waiting-for-us write-in
  problem-report
customers: customer client buyer shopper user member patient guest tenant |
leads: crm lead deal prospect opportunity sales-pipeline | close
signups: signup sign-up registration conversion funnel onboarding churn waitlist new-account | join
  register convert new-user new-customer trial joined
traffic: traffic visitor analytics pageview active-user session view audience dau site-visit |
  online visit watch hit reader eyeballs clicks looking-at
followers: follower subscriber social twitter instagram tiktok mastodon engagement
  | follow like mention tweet viral post
advertising: ad ads advert advertising campaign marketing | click promotion impression
ratings: rating review feedback nps testimonial survey | complain star saying happy
moderation: moderation comment flagged spam | mod troll abuse approve
newsletter: newsletter mailing mailing-list mailchimp subscriber | blast mailshot unsubscribe
  open-rate issue edition read open
publishing: publish video episode podcast post article blog channel | clip go-live draft
contracts: contract agreement signature docusign lease e-sign | sign nda countersign paperwork
  signed inked
staffing: shift roster staff rota timesheet attendance crew employee volunteer | cover who-is-in
  who-is-on who-is-working on-duty short-staffed clock-in on-shift working-today in-today shown-up
leave: pto vacation holiday time-off absence annual-leave | day-off sick off away
  off-today off-this out-today out-this
hiring: hiring candidate applicant recruiting recruitment application | interview apply hire offer
deadlines: deadline due-date submission expiry due | overdue expire cutoff submit file hand-in
bookings: booking reservation occupancy vacancy room bed | book admit vacant table full party
  reserved cancellation
production: production-line assembly output machine downtime oee | line unit
maintenance: maintenance repair work-order servicing inspection | fix mend
quality: defect scrap reject qc qa yield | faulty dud bad-part
safety: safety injury accident near-miss hazard | hurt injure incident
drives: motivation salience drive goal priority desire | motivate care-about want-most
mood: mood emotion affect feeling | feel happy sad
recall: memory belief knowledge recall | remember know-about forget
context: context context-window conversation-length | compact
clock: clock time-zone timezone date | what-time what-day
"""
