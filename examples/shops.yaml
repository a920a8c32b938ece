# shops.csv is fiction from model-written templates. Its scores say nothing about real data.
datasets:
  shops:
    file: shops.csv
    columns: {claim: statement, evidence: source, label: verdict}
    labels: {correct: SUPPORTS, wrong: REFUTES, unclear: NOT ENOUGH INFO}
train_on: [shops, fnc]
evaluate_on: [shops, fnc]
masks: [oa_ner, shared_nouns.py]
compare: [da]
