"""The config, and how a job knows that it is out of date."""
