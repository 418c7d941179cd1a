"""What every stage uses: the plugins and settings, their isolation, and citation checking."""
