"""Works out what a trial's runs show: rates, differences between arms, and where and why runs failed."""
