config_version: 1
datasets:
  shops:
    file: shops.csv
    columns: {claim: statement, evidence: source, label: verdict, split: null}
    labels: {correct: SUPPORTS, wrong: REFUTES, unclear: NOT ENOUGH INFO}
train_on: [shops]
evaluate_on: [shops]
masks: [lexicalized, oa_ner_ss, shared_nouns.py]
shards: {annotation: 1}
methods:
  da: {hidden_size: 16, epochs: 30, learning_rate: 0.01}
  robust: {hidden_size: 8, word_size: 4}
  constant: {stance: discuss}
compare: [da, robust, claim_only]
