# The released commands, flags, JSON and API still work, and what the release stored still opens.
"$SHARED/tools/compat" 0f9860a
