"""The comparison with Suntwal et al. (2019). Nothing else in the reports knows its domains."""
