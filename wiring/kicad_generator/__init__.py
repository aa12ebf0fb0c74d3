"""Makes KiCad projects, and a fabricator's files, from the boards. Only this folder needs KiCad 9."""
