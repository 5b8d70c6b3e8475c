hypothesis: Exploration that has to beat every other task in one ranking is starved.
mechanism: A tenth of recent spend is owed to exploration, whose best task counts for more until it is paid.
cases: {weeks: 12}
variants:
  no-reserve: {set: {reserves.exploration: 0}}
  reserve: {set: {reserves.exploration: 0.1}}
prediction:
  - {measure: exploration_spend, rises: 1}
guards:  # What it may cost in the short run, for each week.
  - {measure: net_value, max_fall: 30}
