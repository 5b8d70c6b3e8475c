# Model-written and model-labelled.
checking_account:
  description: Money in the bank
  earlier: What's my balance?
  decision: Can I pay the $900 deposit today without going overdrawn?
  values: ["$2,400", "$310"]
mail_quota:
  description: Messages that may still be sent this month
  earlier: How much of the sending allowance is left?
  decision: Can the newsletter go to all 5,000 readers today without hitting the limit?
  values: ["22,000 sends left", "800 sends left"]
prod_version:
  description: The release that is deployed
  earlier: What's in production?
  decision: Has the fix shipped, so that I can tell the customer?
  values: ["2.4.1, with the fix", "2.4.0, without the fix"]
room_bookings:
  description: Reservations of the meeting rooms
  earlier: Is the big room booked?
  decision: Can we use the big room at two?
  values: [vacant all afternoon, taken until five]
parcel_tracking:
  description: Where incoming shipments are
  earlier: Where is my package?
  decision: Will the new router arrive before I leave at noon?
  values: [due at ten, due tomorrow]
freezer_probe:
  description: Temperature of the sample freezer
  earlier: How cold is the freezer?
  decision: Is it cold enough to put the new samples in?
  values: [minus 80, minus 12]
train_departures:
  description: Live times at the local station
  earlier: Are the trains on time?
  decision: If I leave now, will the 8:15 get me there by nine?
  values: [on time, cancelled]
training_run:
  description: Progress and loss of the current fine-tune
  earlier: How is the training going?
  decision: Has the model converged, so that I can stop the run?
  values: [loss flat for hours, loss still falling]
support_desk:
  description: Customer tickets that are unanswered
  earlier: How many tickets are open?
  decision: Can I log off without leaving any customers waiting?
  values: [0 unanswered, 17 unanswered]
pull_requests:
  description: Code review and approvals
  earlier: Has anyone reviewed my PR?
  decision: Am I clear to merge?
  values: [approved twice, changes requested]
water_tank:
  description: Level of the rainwater cistern
  earlier: How full is the tank?
  decision: Have we got enough to do the whole garden tonight?
  values: ["1,800 litres", 40 litres]
dishwasher:
  description: Cycle and time remaining
  earlier: Is the dishwasher running?
  decision: Can I unload the plates now?
  values: [finished, 50 minutes to go]
invoices:
  description: What clients have been billed and have paid
  earlier: Has the agency paid?
  decision: Are they settled up, so that I can start their next job?
  values: [paid in full, "$4,000 outstanding"]
vpn_tunnel:
  description: Connection to the office network
  earlier: Is the VPN up?
  decision: Can I reach the office from here right now?
  values: [connected, disconnected]
staff_rota:
  description: Who works which shift
  earlier: Who is in on Saturday?
  decision: Is Saturday covered if I stay at home?
  values: [three others are in, nobody else is in]
printer:
  description: Toner and paper levels
  earlier: How is the toner?
  decision: Can I print 300 handouts this morning?
  values: [toner at 80%, toner at 2%]
