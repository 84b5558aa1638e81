"""The gateway: bots dial out to one port, and the workers call them on another."""
