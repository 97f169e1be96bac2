"""The names of the three problems."""

PROBLEMS = {
    "spiral": "spiral",
    "stacks": "stacks",
    "stacks-bottom": "stacks-bottom",
    "3678": "spiral",
    "17837": "stacks",
    "17780": "stacks-bottom",
}
