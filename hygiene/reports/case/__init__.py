"""The case of a rule or a record: what a person needs to renew or retire it. An issue and `hygiene show` print it."""
