# What people ask about, and the words that they use. Model-written. A hyphen joins a phrase.
#
# A source has a topic if its name or description holds one of the topic's `names`. A question has
# it with a name or a hint: "umbrella" asks about the weather, but makes no source a forecast.

topics:
  health:
    names:
      health healthcheck uptime heartbeat liveness monitor watchdog probe control-suite self-test
      diagnostic smoke-test status-page pingdom outage health-check self-check service-status
      system-status availability check
    hints:
      everything-running all-running up down ok okay fine alright working break alive dead healthy
      online offline reachable respond all-good all-well back-up fall-over failing wrong green red
      system recover survive smoothly functioning operational downtime everything-ok everything-okay
      everything-fine everything-up everything-working anything-down anything-broken
      anything-failing anything-wrong all-ok back-to-normal reach-us
  incident:
    names: incident outage alert alarm sev pagerduty postmortem page-out escalation
    hints:
      on-fire fire firing emergency paged blow-up wrong break go-off go-wrong gone-wrong disaster
  site:
    names: website site storefront homepage web frontend webshop url landing-page
    hints: page shop store blog load visitor-see reachable
  server:
    names:
      server host node vm instance box fleet cluster pod container kubernetes k8s docker machine
      hardware cpu-load os operating-system
    hints: reboot restart uptime ec2 droplet vps replica crashloop
  service:
    names: service daemon process worker systemd app api backend container helper
    hints: restart crash die running alive hang
  build:
    names:
      ci build pipeline test jenkins workflow compile lint pytest github-actions
      continuous-integration test-suite unit-test
    hints:
      green red flaky main master trunk commit merge passing break suite check broken circleci
      travis job failing-test coverage
  deploy:
    names:
      deploy deployment release rollout version production prod staging rollback deployed changelog
    hints:
      ship go-out roll-out roll-back go-live live hotfix push fix patch update upgrade feature
      went-out revert build launch which-version what-version which-build is-live in-prod canary
      helm shipped released rolled
  repository:
    names: git repo repository branch commit working-tree working-copy
    hints: push uncommitted merge checkout code diff unpushed dirty stash
  code_review:
    names: pr prs pull-request merge-request reviewer code-review patch-review
    hints:
      approve approval review sign-off lgtm merge review-my waiting-on-me blocked-on looked-at-my
      reviewed-my approved-my
  backup:
    names: backup snapshot restore archive offsite dump restic borg time-machine replication-copy
    hints:
      you-back-up we-back-up backed-up copy recover safe saved lose restorable saved-copy safe-copy
      good-copy recent-copy spare-copy
  disk:
    names:
      disk storage filesystem volume partition drive ssd nas inode space capacity bucket zpool raid
      hard-drive hard-disk free-space
    hints:
      room full fill fit gig gb tb gigabyte terabyte headroom storage-left clear-out room-for
      space-for
  memory:
    names: memory ram swap heap oom
    hints: leak swapping hungry
  compute:
    names: cpu gpu processor accelerator core compute utilization load-average cuda vram load
    hints: card a100 h100 hog idle busy graphics overloaded maxed fan working-hard strain
  database:
    names: database db postgres postgresql mysql sql sqlite mongo mongodb redis
    hints: query connection table lock deadlock rds dynamodb schema migration row
  replication:
    names: replica replication standby follower lag sync mirror consumer
    hints: catch-up keep-up behind in-sync secondary
  queue:
    names: queue backlog depth job-waiting pending-job job-queue work-queue pending-work
    hints:
      pile pile-up waiting in-line ahead stuck build-up drain job piling-up waiting-for-a clear
      behind outstanding kafka rabbitmq sqs celery consumer unprocessed
  schedule:
    names:
      cron crontab scheduler scheduled-job scheduled-task timer recurring periodic automation
      scheduled nightly-job
    hints: timed fire kick-off job nightly overnight routine supposed-to-run overnight-job
  pipeline:
    names: etl ingest ingestion import export pipeline airflow dag batch loader preprocessing
    hints: load refresh
  freshness:
    names: freshness stale last-updated
    hints: up-to-date out-of-date fresh refresh outdated
  data_quality:
    names: quality duplicate null validation assertion integrity
    hints: dupe trust clean corrupt
  latency:
    names: latency response-time performance p50 p95 p99 speed throughput response
    hints: slow sluggish fast laggy snappy crawl quick lag loading-time responsive slowness
  errors:
    names: error exception crash sentry traceback stack-trace 5xx fault failure-rate error-rate
    hints: bug throw 500s blow-up glitch fail complaint 500 502 503 panic stacktrace
  logs:
    names: log syslog journal
    hints: logged
  certificate:
    names: certificate cert tls ssl https letsencrypt
    hints: padlock expire renew run-out valid secure lock-icon
  domain:
    names: domain dns registrar nameserver whois
    hints: dot-com lapse propagate resolve renew expire web-address
  network:
    names:
      network wifi wi-fi internet router broadband bandwidth vpn tunnel connectivity isp modem
      internet-speed speedtest dropout ethernet lan
    hints: connect connection online offline signal ping drop-out cut-out buffering
  flags:
    names: flag toggle feature-flag switch mode config configuration setting feature
    hints:
      enable disable switched-on switched-off turned-on turned-off rolled-out dark-mode live shadow
      on-or-off
  experiment:
    names: experiment a-b variant trial arm
    hints: winning significant
  access:
    names:
      login access audit permission auth authentication sign-in account-activity ssh role sign-on
      session
    hints:
      log-in signed-in logged-in admin break-in intruder hack locked-out logged-on got-in get-into
  vulnerability:
    names: vulnerability vuln cve security advisory dependabot
    hints: exposed hole exploit patch insecure vulnerable
  updates:
    names:
      upgrade package dependency firmware patch os-update system-update software-update
      pending-update
    hints: outdated out-of-date update up-to-date reboot restart install
  secrets:
    names: secret credential password api-key vault
    hints: rotate key token
  quota:
    names: quota rate-limit limit allowance usage token cap rate-limiting
    hints: throttle used-up headroom call request maxed call-left throttled
  on_call:
    names: oncall on-call pager rota rotation escalation
    hints:
      on-duty duty wake page covering woken get-woken turn who-do-i-ring who-do-i-call who-do-i-wake
  tasks:
    names:
      task todo to-do ticket issue backlog sprint kanban jira chore milestone roadmap project
      to-do-list task-list action-item checklist work-item todo-list
    hints:
      working-on plate blocked stuck outstanding assigned to-be-done bug job item agenda list
      next-up forget chores get-done left-to-do need-to-do have-to-do got-round-to got-around-to
      errand things-to-do get-to must-do supposed-to-do my-list on-the-list accomplish
  concerns:
    names: concern worry risk
    hints: nagging bother troubling unresolved worried
  model:
    names: llm language-model model provider
    hints: gpt claude brain which-model running-on
  training:
    names: training train-run fine-tune finetune epoch loss checkpoint training-run
    hints: converge diverge model learn run blow-up nan
  evaluation:
    names: eval evaluation benchmark accuracy score leaderboard metric
    hints: baseline beat
  labelling:
    names: annotation label labeller labeler annotator
    hints: rater tag
  transfer:
    names: download upload transfer sync torrent dataset corpus
    hints: come-down pull fetch copy
  search:
    names: index indexer crawler search embedding
    hints: searchable crawl
  cache:
    names: cache cdn
    hints: warm purge
  voice:
    names: voice speech audio tts speaker microphone sound
    hints: mute unmute talk speak aloud
  printer:
    names: printer toner ink cartridge print
    hints: jam paper
  render:
    names: render frame encode transcode
    hints: scene shot export
  funds:
    names:
      balance credit fund budget cash wallet prepaid money bank checking savings treasury runway
      account-balance
    hints:
      afford top-up overdrawn overdraft dollar buck quid usd pot kitty dough account skint salary
      paycheck spend pay-for left-to-spend in-the-red cover burn payroll wire transfer rich
      piggy-bank topped-up piggy run-dry dry-up broke-yet coffers purse reserve bankroll tab solvent
      pay-gone payday wages top-you-up can-we-pay money-left cash-left are-we-broke how-much-money
      have-in-the-bank finances net-worth saved-up available-funds enough-money how-much-do-i-have
      how-much-have-i-got cents pounds
  spend:
    names:
      spend cost billing bill expense expenditure ledger charge burn-rate budget spending
      cost-report
    hints:
      burn pay expensive pricey money dollar buck usd damage over-budget rack-up run-up outlay tab
      outgoings set-us-back splurge blow burn-through spent overspend overspending shell-out
      fork-out blew went-on eating-out groceries takeout
  cloud:
    names: cloud aws gcp azure infrastructure hosting
    hints: s3 lambda ec2 bigquery
  card:
    names: credit-card debit-card card statement transaction charge-card
    hints:
      visa mastercard amex purchase charge tap charged discover american-express capital-one plastic
      declined
  bills:
    names:
      bill rent utility payable supplier-invoice upcoming-payment direct-debit amount-due
      payment-due
    hints:
      pay owe electricity due payment minimum cable internet-bill phone-bill water-bill
      electric-bill gas-bill mortgage insurance premium late-fee pay-by amount-owed owed unpaid
  receivable:
    names: invoice receivable owe overdue debtor unpaid accounts-receivable billed
    hints: pay-me pay-us pay late chase settle paid-up cough-up outstanding owes-me owes-us paid-us
  payout:
    names: payout payment stripe paypal settlement remittance deposit payment-processor
    hints: card bounce decline pay pay-us money land
  payroll:
    names: payroll salary wage payslip payday paycheck pay-stub pay-cheque
    hints:
      pay payday paycheck get-paid be-paid got-paid payment direct-deposit take-home earn earnings
      income stub bring-home do-i-make
  revenue:
    names: revenue sale takings income earnings turnover profit mrr arr till pos
    hints:
      sell earn take make-money business bring-in money making trade sold how-is-trade
      how-is-business did-we-make did-we-take are-we-making gross net margin booked invoiced
  investments:
    names: portfolio holding brokerage position investment equity share pension etf stock-price
    hints:
      stock market worth retirement shares dividend up-or-down gain nasdaq dow s-p ftse bond fund
      ticker nyse
  crypto:
    names: crypto bitcoin btc ether ethereum eth
    hints: coin
  currency:
    names: fx exchange-rate currency forex
    hints:
      euro dollar yen pound sterling franc peso rupee convert exchange usd eur gbp cad yuan won lira
      dinar ruble krona baht
  prices:
    names: price quote ticker market pricing tariff
    hints: fetch sell going-for trading cheap worth cost
  tax:
    names: tax vat irs hmrc self-assessment
    hints: refund filing return tax-return withheld withholding w2 deduction uncle-sam
  loan:
    names: loan mortgage debt principal financing
    hints: owe pay-off borrow lender repay repayment installment instalment payoff
  subscriptions:
    names: subscription renewal membership license recurring
    hints: renew paying-for plan seat cancel trial netflix spotify hulu prime auto-renew
  insurance:
    names: insurance insurer claim policy coverage
    hints: deny reimburse covered insured deductible copay premium health-plan provider
  inventory:
    names:
      inventory stock supply warehouse on-hand sku stockroom consumable reagent spare-part
      stock-level
    hints:
      restock reorder sell-out run-out run-low out-of short-of shelf order-more still-have still-get
      left-in-stock low-on running-out supplies have-enough got-enough get-more buy-more are-left
      in-stock pallet bin-location backorder units
  orders:
    names: order fulfil fulfill fulfilment fulfillment purchase order-status
    hints:
      ship pack dispatch buy sold sale bought ordered item package parcel arrive delivered shipped
      track get-here amazon ebay
  delivery:
    names: delivery parcel package shipment shipping courier tracking freight carrier eta
    hints:
      arrive deliver turn-up show-up postman mailman ups fedex dhl order box amazon van driver
      get-here on-its-way doorstep coming where-is-my get-here-by mailed posted sent-out dispatched
      in-transit track ship shipped out-for-delivery receive
  returns:
    names: return refund rma chargeback dispute
    hints: money-back send-back
  support:
    names: support helpdesk ticket enquiry inquiry complaint zendesk customer-support support-ticket
    hints:
      complain help unhappy angry get-back-to customer waiting-on-us waiting-for-us write-in
      problem-report case sla csat escalated
  customers:
    names: customer client buyer shopper user member patient guest tenant
  leads:
    names: crm lead deal prospect opportunity sales-pipeline
    hints: close
  signups:
    names: signup sign-up registration conversion funnel onboarding churn waitlist new-account
    hints: join register convert new-user new-customer trial joined
  traffic:
    names: traffic visitor analytics pageview active-user session view audience dau site-visit
    hints: online visit watch hit reader eyeballs clicks looking-at
  followers:
    names: follower subscriber social twitter instagram tiktok mastodon engagement
    hints: follow like mention tweet viral post
  advertising:
    names: ad ads advert advertising campaign marketing
    hints: click promotion impression
  ratings:
    names: rating review feedback nps testimonial survey
    hints: complain star saying happy people-saying customers-saying
  moderation:
    names: moderation comment flagged spam
    hints: mod troll abuse approve
  newsletter:
    names: newsletter mailing mailing-list mailchimp subscriber
    hints: blast mailshot unsubscribe open-rate issue edition read open
  publishing:
    names: publish video episode podcast post article blog channel
    hints: clip go-live draft
  contracts:
    names: contract agreement signature docusign lease e-sign
    hints: sign nda countersign paperwork signed inked
  staffing:
    names: shift roster staff rota timesheet attendance crew employee volunteer work-schedule
    hints:
      cover who-is-in who-is-on who-is-working on-duty short-staffed clock-in on-shift working-today
      in-today shown-up who-is-opening who-is-closing who-is-covering turned-up on-this-weekend
      do-i-work working-tomorrow my-hours
  leave:
    names: pto vacation holiday time-off absence annual-leave paid-leave day-off days-off
    hints:
      day-off sick off away off-today off-this out-today out-this personal-day sick-day vacation-day
      accrued take-off took-off taken-off
  hiring:
    names: hiring candidate applicant recruiting recruitment application
    hints: interview apply hire offer job position role resume cv recruiter
  deadlines:
    names: deadline due-date submission expiry due
    hints: overdue expire cutoff submit file hand-in
  bookings:
    names: booking reservation occupancy vacancy room bed
    hints:
      book admit vacant table full party reserved cancellation party-of table-for confirm confirmed
      restaurant seat reserve booked
  production:
    names: production-line assembly output machine downtime oee
    hints: line unit
  maintenance:
    names: maintenance repair work-order servicing inspection
    hints: fix mend
  quality:
    names: defect scrap reject qc qa yield
    hints: faulty dud bad-part
  safety:
    names: safety injury accident near-miss hazard danger
    hints: hurt injure incident safe unsafe dangerous risky
  drives:
    names: motivation salience drive goal priority desire
    hints: motivate care-about want-most
  mood:
    names: mood emotion affect feeling
    hints: feel happy sad
  recall:
    names: memory belief knowledge recall
    hints: remember know-about forget
  context:
    names: context context-window conversation-length
    hints: compact
  clock:
    names: clock time-zone timezone date current-time
    hints: what-time what-day time-is-it day-is-it
  mail:
    names: email e-mail mail inbox mailbox gmail imap correspondence unread incoming-mail
    hints:
      message write reply respond hear-from hear-back get-back in-touch letter contact answer send
      word-from news-from mailed sent-me send-over come-in wrote hear-anything got-back gotten-back
      heard-back anything-from reply-from answer-from message-for-me get-hold-of reach-me written-to
  chat:
    names: chat slack discord telegram whatsapp sms dm message mention notification text-message
    hints: ping text reply write pinged tagged messaged texted imessage teams
  phone:
    names: phone voicemail missed-call call-log
    hints: ring call dial caller rang phoned
  calendar:
    names: calendar meeting appointment agenda diary event booking timetable planner
    hints:
      schedule free busy book call gap slot what-is-on plan meet lunch dentist cancel double-booked
      reschedule my-day coming-up lined-up standup have-on appt free-time clash catch-up interview
      one-on-one lunch-with doctor have-i-got-on have-i-got-anything do-i-have-anything am-i-doing
      am-i-free are-we-free my-morning my-afternoon my-evening my-week be-anywhere be-somewhere
      am-i-seeing am-i-meeting call-with dinner-with coffee-with fit-in squeeze-in do-i-have-time
      what-is-next packed see-anyone planned scheduled going-on on-for plans happening availability
      occasion reminder
  reminders:
    names: reminder alarm reminder-list
    hints: remind forget remember reminded forgot supposed-to meant-to note
  news:
    names: news headline rss feed bulletin current-event
    hints:
      story world happening-in press paper happening-out-there going-on-in scoop current-affairs
      headlines breaking politics
  forum:
    names:
      forum board community thread reddit discussion town-hall moot message-board social-network
    hints: post comment reply upvote
  agents:
    names: bot robot agent subagent assistant
    hints: ai helper bots ais
  notes:
    names: note notebook wiki document doc memo
    hints: jot write-down
  weather:
    names: weather forecast rain wind precipitation frost snow storm outlook
    hints:
      umbrella coat jacket sunny sun outside cold hot warm freeze chilly wet pour cloudy degree
      windy rainy stormy foggy icy gust drizzle hail breezy dry sunscreen sunglasses shorts wrap-up
      brolly temperature thunder gloves scarf humid humidity sunshine shower overcast sleet blizzard
      heatwave lightning raincoat sweater like-outside nice-out cold-out hot-out warm-out fahrenheit
      celsius high-today chance-of out-there
  temperature:
    names:
      temperature thermostat climate heating hvac heat boiler furnace thermometer cooling
      air-conditioning indoor
    hints:
      warm cold hot cool chilly freeze degree heater radiator ac aircon overheat temp
      inside-temperature heating-on toasty roasting boiling freezing stuffy thermostat-set
      fahrenheit celsius
  air:
    names: air-quality humidity co2 pollen smoke pollution aqi
    hints: stuffy humid damp muggy breathe fresh-air
  living_room:
    names: living-room lounge sitting-room
  home:
    names: home house flat apartment household
    hints: condo residence upstairs downstairs kitchen bedroom basement
  locks:
    names: lock door entrance gate garage window deadbolt door-lock entry
    hints:
      shut secure unlock lock-up closed open come-in let-in unlocked back-door front-door key bolted
  security:
    names: camera doorbell cctv motion burglar alarm-system surveillance visitor-at
    hints: armed intruder at-the-door porch prowl come-by came-by knock
  lights:
    names: light lamp bulb lighting
    hints: dark bright lit dim left-on switch-off lights-on lights-off porch-light
  energy:
    names:
      energy electricity power solar kwh meter grid inverter panel generation watt consumption
      power-outage
    hints: electric generate sun blackout power-cut power-go lost-power electricity-back
  electric:
    names: voltage current electric energize
    hints: live wire
  battery:
    names: battery charger charging ev state-of-charge ups uninterruptible backup-power
    hints: juice charge range plug flat blackout power-cut power-go charged dying
  vehicle:
    names: car vehicle truck van tractor fleet ev motor lorry
    hints:
      drive park mileage tyre tire suv jeep ford toyota honda tesla sedan minivan ride motorcycle
      scooter
  fuel:
    names: fuel diesel petrol gasoline gas oil propane heating-oil
    hints:
      fill-up tank refuel gas-left fill gallon gauge empty range gas-station make-it-to enough-gas
      unleaded
  laundry:
    names: laundry washer washing dryer
    hints: clothes wash load spin
  dishes:
    names: dishwasher
    hints: dish plate
  cold_storage:
    names: fridge freezer refrigerator cold-chain chiller cooler
    hints: cool cold thaw defrost
  cooking:
    names: oven stove cooker kettle
    hints: preheat bake roast
  cleaning:
    names: vacuum roomba cleaner
    hints: hoover clean
  groceries:
    names: grocery shopping pantry larder shopping-list grocery-list
    hints:
      milk egg bread supermarket buy food out-of pick-up shop store butter need-from low-on fridge
      cheese from-the-shop from-the-store apple banana coffee rice pasta cereal flour sugar chicken
      fruit vegetable tomato onion potato soap detergent toilet-paper need-to-buy to-get purchase
      my-list costco walmart
  waste:
    names: bin trash garbage recycling rubbish waste
    hints: collection compost dumpster bin-day
  presence:
    names: presence at-home occupancy whereabouts family
    hints: kid anyone-in anyone-home anybody-home who-is-home get-home child
  location:
    names: location gps position tracker whereabouts current-location coordinates
    hints: where wander stray where-am-i where-are-we address map latitude longitude
  media:
    names: music player playlist tv spotify plex streaming now-playing media-server song
    hints:
      song play track movie film watch listen listening show episode artist singer band album tune
      sing sang radio speaker title who-sings
  water:
    names: water tank reservoir cistern well-level pool leak pump
    hints: liter gallon flood
  irrigation:
    names: irrigation sprinkler valve watering drip
    hints: hose
  soil:
    names: soil moisture field garden plant greenhouse
    hints: dry wet ground paddock thirsty lawn tomato flower seedling herb watering
  livestock:
    names: herd cattle livestock flock animal pet
    hints: cow sheep pig hen chicken horse dog cat
  fodder:
    names: feed feeder hay grain fodder silage
    hints: bale food eat eaten hungry
  harvest:
    names: harvest yield crop
    hints: pick
  travel:
    names: flight itinerary hotel trip travel airline travel-advisory travel-warning
    hints:
      plane fly gate boarding on-time delay stay visit abroad overseas tourist destination
      safe-to-go safe-to-visit safely
  transit:
    names: transit train bus tram commute departure traffic road subway metro
    hints:
      delay on-time jam motorway highway leave-now set-off get-to-work journey drive-in rail railway
      tube underground platform streetcar shuttle coach
  fitness:
    names:
      fitness step workout exercise heart-rate weight calorie step-count activity gym training-log
    hints: walk pulse weigh walked work-out worked-out lift cardio treadmill rep burned active
  sleep:
    names: sleep
    hints: rest slept nap
  medication:
    names: medication prescription rx medicine pharmacy dose drug
    hints:
      pill med script refill tablet take-my tablets antibiotic insulin inhaler vitamin dosage
      aspirin
  vaccines:
    names: vaccine vaccination immunization
    hints: jab shot
  lab:
    names: lab blood pathology sample specimen assay test-result
    hints: bloodwork scan biopsy
  waiting:
    names: waiting-room reception lobby check-in wait-time waiting-time
    hints: waiting busy queue wait how-busy crowded line packed seated get-a-table
  school:
    names:
      grade homework assignment course exam class student enrolment enrollment teacher gpa
      transcript report-card
    hints:
      mark hand-in test due-tomorrow midterm quiz essay semester professor maths math science
      biology pass lesson
  library:
    names: library loan borrow
    hints: book overdue checked-out renew title novel
  photos:
    names: photo picture image gallery album
    hints: pic snap
  sport:
    names: match game fixture league score sports
    hints:
      win team play football soccer baseball basketball hockey tennis cricket rugby nba nfl won lose
      beat standings playoff
  time_tracking:
    names: timesheet time-tracking hour-tracked billable hour-worked toggl
    hints: hour logged put-in clocked
  transactions:
    names: transaction purchase spending expense statement payment-history account-activity
    hints:
      bought buy spend charge paid withdrawal debit receipt charged activity withdraw purchased
      deposit order-history latest-charge went-through
  interest:
    names: interest apr apy yield interest-rate annual-percentage-rate
    hints: percentage accrue rate percent earning
  credit_rating:
    names: credit-score credit-rating credit-report fico creditworthiness
    hints: my-credit experian equifax transunion
  limits:
    names: limit cap ceiling maximum max allowance credit-line line-of-credit
    hints: highest up-to max-out maxed how-high how-much-can most-i-can
  rewards:
    names: reward point loyalty cashback cash-back miles perk voucher bonus-point frequent-flyer
    hints: redeem earn accumulate collect reward-balance airmiles earned racked-up built-up
  bank_account:
    names: account bank checking savings current-account credit-union
    hints:
      deposit withdraw frozen overdrawn overdraft debit atm chase citi barclays wells-fargo hsbc
      santander bank-of-america routing iban sort-code
  wires:
    names: wire transfer remittance
    hints: sent-money
  donations:
    names: donation donor fundraising pledge charity contribution
    hints: raise give gift
  grants:
    names: grant funder award scholarship bursary
  retirement:
    names: pension retirement 401k ira annuity superannuation
    hints: nest-egg retire roth contribution
  benefits:
    names: benefit coverage insurance deductible premium copay health-plan
    hints: covered insured
  reimbursement:
    names: reimbursement expense-claim expense-report receipt
    hints: reimburse pay-back paid-back expense
  procurement:
    names: procurement purchase-order requisition supplier vendor tender rfp
    hints: bid quote
  accounting:
    names: accounting bookkeeping ledger reconciliation
    hints: books reconcile
  auctions:
    names: auction bid lot
    hints: outbid
  discounts:
    names: discount coupon promotion voucher offer deal
    hints: on-sale promo
  warranty:
    names: warranty guarantee
    hints: covered
  property:
    names: property listing real-estate viewing realtor
    hints: house flat apartment buyer
  tenancy:
    names: tenant tenancy lease landlord rent rental
    hints: renter move-in evict apartment flat deposit
  legal:
    names: legal court case hearing docket lawsuit litigation trial
    hints: judge lawyer attorney solicitor sue filing
  compliance:
    names: compliance audit regulation certification
    hints: auditor compliant finding
  permits:
    names: permit license visa passport registration
    hints: expire renew issued licence dmv sticker renewal
  patents:
    names: patent trademark copyright
  elections:
    names: election poll vote ballot turnout
    hints: candidate winning
  performance_review:
    names: appraisal performance-review okr objective kpi target
    hints: on-track
  courses:
    names: course training lesson module lecture curriculum class
    hints: learn enrol study
  attendance:
    names: attendance absence absent present register
    hints: show-up turn-up missed late
  childcare:
    names: nursery daycare childcare baby crib
    hints: nap nappy diaper toddler
  contacts:
    names: contact address-book phonebook directory phone-number
    hints: extension number reach
  birthdays:
    names: birthday anniversary
    hints: born
  holidays:
    names: holiday bank-holiday public-holiday
    hints: day-off long-weekend next-day-off christmas thanksgiving easter
  timers:
    names: timer countdown stopwatch alarm
    hints: wake-up go-off time-left minutes-left ring wake-me
  events:
    names: event conference concert festival gig show venue ticket
    hints: attendee rsvp guest party wedding performance recital seat sold-out
  invitations:
    names: rsvp invitation invite guest-list attendee
    hints: coming attend accept
  menus:
    names: menu meal lunch dinner canteen cafeteria special
    hints: eat serve dish food
  restaurants:
    names: restaurant diner cafe bistro table
    hints: eat dine steakhouse pizzeria grill dinner brunch
  recipes:
    names: recipe ingredient cookbook
    hints: cook bake dish
  nutrition:
    names: nutrition calorie diet macro
    hints: protein carb fat sugar eat vitamin
  vitals:
    names: vitals blood-pressure pulse heart-rate glucose blood-sugar oxygen bpm
    hints: fever sugar cholesterol bp heartbeat temperature
  patients:
    names: patient ward admission discharge bed triage
    hints: admit icu
  doctors:
    names: doctor physician gp clinic dentist surgeon vet
    hints: checkup see-the appointment physical specialist optician therapist
  surgery:
    names: surgery operation theatre operating-room
  imaging:
    names: imaging radiology x-ray mri ct ultrasound scan
  allergy:
    names: allergy pollen allergen hay-fever
    hints: sneeze
  running:
    names: run jog ride cycling swim pace strava
    hints: mile km lap marathon
  flights:
    names: flight airline departure arrival boarding airport
    hints:
      plane land take-off gate terminal fly board delayed flew jet delta united southwest jetblue
      ryanair lufthansa easyjet american-airlines layover connection depart on-time touch-down
      runway seat
  luggage:
    names: luggage baggage bag suitcase
    hints: carousel checked-bag
  lodging:
    names: hotel accommodation lodging hostel airbnb room
    hints: check-in check-out stay motel resort inn hilton hyatt suite
  taxis:
    names: taxi cab uber lyft ride rideshare
    hints: driver pickup ride-here pick-me-up
  road_traffic:
    names: traffic congestion roadworks road route commute road-condition
    hints:
      jam gridlock highway freeway motorway accident crash drive backed-up slow rush-hour on-the-way
      interstate turnpike expressway beltway street bridge tunnel downtown congested clogged bumper
      slowdown pile-up wreck detour way-to get-to-work drive-to delay
  parking:
    names: parking car-park garage parking-lot
    hints: spot space park
  tyres:
    names: tire tyre wheel tire-pressure
    hints:
      psi inflate flat air tread pressure inflated inflation deflated underinflated pump-up
      enough-air air-in need-air rotate rotation
  servicing:
    names:
      service servicing maintenance oil-change tune-up mot inspection car-maintenance
      service-history
    hints:
      mechanic garage shop oil serviced dealer dealership tuned checked-out worked-on looked-at
      taken-in take-in repair brake filter
  mileage:
    names: mileage odometer mpg fuel-economy gas-mileage fuel-efficiency
    hints: mile kilometer driven per-gallon gallon efficient
  engines:
    names: engine motor brake transmission coolant diagnostic
    hints: warning-light dashboard check-engine overheating radiator
  shipping:
    names: ship vessel port cargo container berth ferry boat
    hints: dock sail customs
  sea:
    names: tide surf wave swell sea marine
    hints: beach sail
  rivers:
    names: river flood stream gauge dam
    hints: burst water-level
  daylight:
    names: sunrise sunset daylight dusk dawn
    hints: dark sun
  hazards:
    names: earthquake wildfire hurricane tornado tsunami quake seismic
    hints: tremor evacuate
  sky:
    names: satellite orbit telescope aurora moon
    hints: star
  smoke:
    names: smoke fire carbon-monoxide detector
  pressure:
    names: pressure psi bar barometer
  noise:
    names: noise decibel sound
    hints: loud quiet
  vibration:
    names: vibration bearing rpm
    hints: shake rattle
  emissions:
    names: emission carbon footprint co2
  utilities:
    names: utility electricity electric water gas power meter
  mobile_plan:
    names: mobile cellular data-plan roaming phone-plan
    hints: data gigabyte minutes carrier verizon hotspot text
  devices:
    names: device phone laptop tablet gadget asset equipment
  pool:
    names: pool spa hot-tub chlorine ph
    hints: swim
  aquarium:
    names: aquarium fish pond tank
  pets:
    names: pet dog cat puppy kitten
    hints: vet walk fed kitty kibble litter leash
  dairy:
    names: dairy milk milking parlour
    hints: cow
  poultry:
    names: poultry hen chicken coop egg
    hints: lay
  brewing:
    names: brew ferment fermenter fermentation keg beer wine cellar
    hints: batch gravity
  pests:
    names: pest trap insect mouse rodent
    hints: bug
  construction:
    names: construction site contractor builder renovation
    hints: concrete crew
  lifts:
    names: elevator lift escalator
  rooms:
    names: meeting-room conference-room desk room
    hints: book occupied free
  visitors:
    names: visitor guest badge reception
    hints: sign-in arrived
  opening_hours:
    names: opening-hours opening-time business-hours opening
    hints: open close shut closing how-late hours
  games:
    names: game gaming player leaderboard match quest
    hints: level rank win play
  books:
    names: book reading ebook kindle audiobook
    hints: chapter page read
  television:
    names: tv television film movie series episode cinema
    hints: watch showing
  podcasts:
    names: podcast radio station
    hints: listen episode
  papers:
    names: paper manuscript journal preprint citation publication
    hints: cite reviewer accepted
  instruments:
    names: instrument microscope sequencer spectrometer centrifuge incubator
  surveys:
    names: survey questionnaire poll response respondent
    hints: answer fill-in
  translations:
    names: translation localization locale language
    hints: translate
  designs:
    names: design mockup figma prototype wireframe
  files:
    names: file document folder drive dropbox attachment
    hints: shared upload
  seo:
    names: seo ranking search-ranking keyword backlink
    hints: google
  app_store:
    names: app-store play-store install download
  carts:
    names: cart basket checkout
    hints: abandon
  catalogue:
    names: catalog catalogue product listing item sku
  fraud:
    names: fraud scam suspicious chargeback phishing
    hints: stolen
  firewall:
    names: firewall intrusion threat malware antivirus
    hints: attack blocked virus
  sensors:
    names: sensor telemetry gauge probe meter
  frozen:
    names: freeze frozen blocked locked suspended
    hints:
      hold on-hold cut-off shut-off disabled deactivated restricted unable-to-access can-not-access
      locked-out
  declined:
    names: declined rejected refused denied
    hints: bounced not-go-through not-work turned-down not-accepted
  penalties:
    names: penalty late-fee surcharge
    hints: overdue fee charge
  approval:
    names: approval approved decision
    hints:
      granted accepted signed-off go-ahead green-light cleared okayed hear-back turned-down denied
      rejected go-through went-through
  expiry:
    names: expiry expiration expire validity
    hints: valid good-for good-until renew lapse
  education:
    names: tuition university college campus
    hints: semester student school degree
  appliances:
    names: appliance smart-home smart-device
    hints:
      oven stove fridge dishwasher washer dryer microwave kettle fan heater tv light thermostat plug

# Words that can stand for each other, in any topic.
synonyms:
  - alert warning alarm notice notification advisory
  - approve accept grant authorize sign-off okayed
  - reject deny decline refuse turn-down
  - request application apply submission
  - schedule timetable agenda planner
  - cost price fee charge fare
  - income earnings salary wage pay
  - remaining left leftover unused
  - used taken consumed spent usage
  - buy purchase order
  - arrive arrival eta delivery
  - depart departure leave
  - delay late behind postponed
  - cancel cancellation call-off
  - expire expiry expiration lapse run-out
  - due deadline
  - owe debt outstanding unpaid due
  - broken fault defect malfunction
  - repair fix mend
  - score rating grade mark rank
  - customer client
  - employee staff worker personnel colleague
  - manager boss supervisor
  - child kid
  - car vehicle auto automobile
  - trip journey travel
  - country nation abroad
  - city town
  - shop store outlet
  - job work occupation
  - house home residence
  - phone mobile cell smartphone
  - photo picture
  - movie film
  - song track tune
  - doctor physician
  - ill sick unwell
  - medicine medication drug
  - rubbish trash garbage
  - reservation booking reserve book
  - appointment meeting
  - todo to-do task chore errand
  - reminder remind remember
  - mail post letter
  - message text
  - error mistake bug
  - speed pace velocity
  - size capacity volume
  - amount quantity
  - location place position whereabouts
  - danger dangerous risk hazard unsafe safety
  - history log past previous
  - forecast prediction outlook projection
  - goal target objective
  - plan itinerary
  - member subscriber
  - vacation holiday pto time-off day-off leave
  - complaint grievance
  - answer reply response
  - problem issue trouble
  - change modification edit
  - increase rise growth
  - decrease drop decline
  - available availability vacancy free
  - confirm confirmation verify
  - owner assignee responsible
  - result outcome finding
  - temperature temp degree
  - weight weigh heavy
  - distance far mile
  - duration how-long
  - queue line waitlist
  - package parcel
  - invoice bill
  - fund money cash
  - shopping grocery
