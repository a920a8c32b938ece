"""Text as people paste it, brought to the form that annotators were trained on."""
