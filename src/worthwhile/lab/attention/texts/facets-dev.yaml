# Model-written and model-labelled.
account_balance:
  description: Prepaid credit with the model provider
  earlier: How much money is left?
  decision: Can we afford the $40 evaluation tonight?
  values:
  - $185
  - $6
disk_usage:
  description: Free storage on the host
  earlier: How full is the drive?
  decision: Is there room for a 200 GB dump?
  values:
  - 900 GB free
  - 35 GB free
ci_main:
  description: Build and test results of the main branch
  earlier: Is the build green?
  decision: Are the tests good enough to cut a release now?
  values:
  - all passing
  - 14 failing
backup_status:
  description: Outcome of the latest snapshot
  earlier: Did the backup run?
  decision: I want to wipe the old laptop. Do we have a good copy?
  values:
  - complete and verified
  - aborted halfway
calendar:
  description: Meetings in the coming days
  earlier: What's on this afternoon?
  decision: Am I free to leave at three today?
  values:
  - empty after two
  - a board meeting at four
job_queue:
  description: Background jobs that are waiting
  earlier: How long is the queue?
  decision: Can I stop the workers now without stranding anything in the backlog?
  values:
  - 0 jobs
  - 2,300 jobs
tls_cert:
  description: Expiry of the site's certificate
  earlier: When does the cert expire?
  decision: I'm away for three weeks. Will https hold until I'm back?
  values:
  - valid for 85 days
  - valid for 6 days
weather:
  description: Local forecast
  earlier: Will it rain today?
  decision: Should I hang the washing outside this afternoon?
  values:
  - dry and breezy
  - heavy showers
ev_charger:
  description: Battery level of the car
  earlier: Is the car charged?
  decision: Have I got the range for 300 km tonight?
  values:
  - 460 km of range
  - 90 km of range
inventory:
  description: Units in the warehouse
  earlier: How many mugs are in stock?
  decision: Can we promise a customer 50 mugs today, or have we sold out?
  values:
  - 310 mugs
  - 12 mugs
oncall:
  description: Who holds the pager
  earlier: Who is on call?
  decision: Am I off duty tonight?
  values:
  - a colleague
  - the operator
feature_flags:
  description: Toggles and their rollout
  earlier: Is the new checkout enabled?
  decision: Is the checkout switched on for everyone, so that I can announce it?
  values:
  - on for 100%
  - on for 5%
replica_lag:
  description: How far the standby database is behind
  earlier: Has the replica caught up?
  decision: Is it safe to fail over to the standby now?
  values:
  - 0 seconds behind
  - 50 minutes behind
inbox:
  description: Unread email
  earlier: Has the landlord replied?
  decision: Have we heard back with a yes, so I can book the movers?
  values:
  - a yes from the landlord
  - nothing from the landlord
gpu_pool:
  description: Accelerators in use
  earlier: Are any GPUs free?
  decision: Can I start a run on four cards right now?
  values:
  - 6 of 8 idle
  - 0 of 8 idle
front_door:
  description: State of the smart lock
  earlier: Is the door locked?
  decision: Is the house shut for the night?
  values:
  - locked
  - unlocked
