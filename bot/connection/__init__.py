"""Reaching Discord: the account, proxies, certificates and waits."""
