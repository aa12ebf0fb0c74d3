"""Building blocks for rules, one to a module, so that a game loads only what it uses. See docs/reference/logic.md."""
