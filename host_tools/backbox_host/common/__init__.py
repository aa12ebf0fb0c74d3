"""What every other package uses: errors, reading text, writing files safely, and markup."""
