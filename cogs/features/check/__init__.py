"""`/hearts-admin check`: really try each thing that the bot depends on."""
