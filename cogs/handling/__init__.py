"""What every feature's handlers are built on."""
