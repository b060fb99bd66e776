"""Everything Discord: commands, buttons, screens, pictures and their delivery."""
