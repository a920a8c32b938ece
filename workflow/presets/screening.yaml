# What each control, mask and part of `robust` adds: one seed, a fixed subsample, dev sets alone.
# Name it after quick.yaml and ask for results/intervals.csv. It needs the extra `transformer`.
seeds: [1]
masks: [lexicalized]
evaluate_on: [fnc_dev, fever_dev]

methods:
  da_small: &da { model: decomposable_attention, subsample: 20000, epochs: 3 }
  da_one_rate: { <<: *da, attention_steps: null }
  da_mean: { <<: *da, pooling: mean }
  da_nearest: { <<: *da, evidence_sentences: 5 }
  da_balanced: { <<: *da, class_balance: 0.5 }
  da_distracted: { <<: *da, distractors: 15 }
  da_all: &all { <<: *da, pooling: mean, evidence_sentences: 5, class_balance: 0.5, distractors: 15 }
  da_all_one_rate: { <<: *all, attention_steps: null }
  da_student: { <<: *all, teachers: [lexicalized] }
  da_constant_rate: &constant { <<: *all, schedule: constant, keep: last }
  da_averaged: { <<: *constant, average_from: 1 }
  da_synthetic: { <<: *all, synthetic_pairs: 20000, keep: last }

  full: &full
    model: aligner
    subsample: 20000
    class_balance: 0.25
    distractors: 16
    evidence_sentences: 4
    random_masking: 0.2
    batch_size: 96
    learning_rate: 0.004
    second_opinion: 0.35
    synthetic_pairs: 20000
  no_synthetic: { <<: *full, synthetic_pairs: 0 }
  no_hedge: { <<: *full, omit_edits: [hedge] }
  no_negation: { <<: *full, omit_edits: [negation] }
  no_swap: { <<: *full, omit_edits: [swap] }
  no_opposite: { <<: *full, omit_edits: [opposite] }
  no_pronoun: { <<: *full, omit_edits: [pronoun] }
  no_composed: { <<: *full, omit_edits: [composed] }
  no_distractors: { <<: *full, distractors: 0 }
  no_balance: { <<: *full, class_balance: 0 }
  no_random_masking: { <<: *full, random_masking: 0 }

  minilm:
    model: transformer
    encoder: cross-encoder/ms-marco-MiniLM-L6-v2 # fine-tuned on MS MARCO, not on NLI or FEVER
    subsample: 5000
    epochs: 1
    learning_rate: 0.0001
    max_tokens: 128
    class_balance: 0.25
    distractors: 30
    synthetic_pairs: 5000

analysis:
  also_evaluate_on: []
  transfer:
    - method: word_overlap
    - method: da_small
    - method: da_one_rate
    - method: da_mean
    - method: da_nearest
    - method: da_balanced
    - method: da_distracted
    - method: da_all
    - method: da_all_one_rate
    - { method: da_all, mask: deletion, name: da_deletion }
    - { method: da_all, mask: basic_ner, name: da_basic_ner }
    - { method: da_all, mask: oa_ner, name: da_oa_ner }
    - { method: da_all, mask: oa_ner_fine, name: da_oa_ner_fine }
    - { method: da_all, mask: oa_ner_shuffled, name: da_oa_ner_shuffled }
    - { method: da_all, mask: oa_ner_ss, name: da_oa_ner_ss }
    - { method: da_all, mask: oa_content, name: da_oa_content }
    - { method: da_student, mask: oa_ner }
    - method: da_constant_rate
    - method: da_averaged
    - method: da_synthetic
    - method: full
    - method: no_synthetic
    - method: no_hedge
    - method: no_negation
    - method: no_swap
    - method: no_opposite
    - method: no_pronoun
    - method: no_composed
    - method: no_distractors
    - method: no_balance
    - method: no_random_masking
    - method: minilm
