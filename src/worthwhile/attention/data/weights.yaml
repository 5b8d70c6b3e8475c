# The log odds that each unit of evidence adds, without and with embeddings.
# `python -m benchmarks._attention_weights` fits them.
weights:
  words:
    constant: -2.73
    sources: -0.81
    liveness: 0.5
    doubt: 0.74
    distinctive words: 2.89
    share of question: 4.08
    share of source: 4.96
    kind of answer: 0.66
    word pair: 0.98
    past words: 3.38
    past message: 2.89
  meaning:
    constant: 2.89
    sources: -0.46
    liveness: 0.17
    doubt: 1.1
    distinctive words: 0.0
    share of question: 3.74
    share of source: 3.57
    kind of answer: 0.0
    word pair: 0.0
    past words: 2.47
    past message: 1.73
    near live examples: 1.22
    near other examples: -2.08
    near source: 0.98
    near subject: 0.23
    nearest source: 0.32
    nearer past message: 0.46
