"""Any Hugging Face encoder, fine-tuned on claim and evidence together."""
