"""What each kind of device works with to import itself from MPF. `mpf.importer` runs the import."""
