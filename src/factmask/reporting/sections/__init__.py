"""The sections of report.html: a module and a template each. `page.render` says what they need."""
