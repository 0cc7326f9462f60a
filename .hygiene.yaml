# The examples and the stored-format samples hold expired rules on purpose.
exclude: [examples/, tests/]
