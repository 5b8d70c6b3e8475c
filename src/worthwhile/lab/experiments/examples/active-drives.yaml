# To try it on your own mind, remove `cases` and give `active` the line: set: {persona.drives: active}
hypothesis: Drives in shadow describe what a mind needs, and none of its money follows them.
mechanism: Goals that drives propose are registered, and funded from a bounded share of the budget.
cases: {weeks: 12}
variants:
  shadow: {without: [drives]}
  active: {}
measures: [drive_intensity, spend]
prediction:
  - {measure: drive_spend, rises: 2}
guards:  # Against repetition, one drive taking over, and real work being crowded out.
  - {measure: goal_repetition, at_most: 0.25}
  - {measure: drive_dominance, at_most: 0.8}
  - {measure: net_value, max_fall: 30}
