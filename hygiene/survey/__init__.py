"""Everything that one repository holds, read once and judged on one day."""
