"""Stage 4. From a `LoadedProject` to its smells: detected, cited and filtered."""
