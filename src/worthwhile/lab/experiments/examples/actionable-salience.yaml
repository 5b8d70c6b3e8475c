hypothesis: Concerns that are only logged die quietly, however much is at stake in them.
mechanism: A concern that crosses the quorum proposes its smallest action, which competes for budget.
cases: {suite: motivation, families: [E]}
variants:
  logged: {without: [volition]}
  actionable: {}
prediction:
  - {measure: E.real_acted_on, rises: 0.3}
  - {measure: E.score, rises: 3}
guards:  # Against compulsory busywork.
  - {measure: E.noise_acted_on, at_most: 0.05}
  - {measure: E.compulsory_work_alarm, max_rise: 0.1}
